// The shipped model of sentences: the paper's design, small, with features of characters.
(import 'lib/sentence.libsonnet') + (import 'lib/small.libsonnet') + {
  character_dim:: 48,
  epochs:: 12,
}
