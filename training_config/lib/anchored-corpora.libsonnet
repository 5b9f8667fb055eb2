// The anchored decoder, which learns both corpora and their links.
(import 'document.libsonnet') + (import 'anchored.libsonnet') + (import 'corpora.libsonnet') + {
  model+: { joiner: { type: 'learnt' } },
}
