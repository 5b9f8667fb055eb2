// The syntax network `small`: syntax-base, with what syntax-roberta has labelled.
(import '../../training_config/syntax.jsonnet') + (import 'lib/continued.libsonnet') + {
  base:: 'syntax-base',
  corpora+:: ['runs/syntax/by-roberta.conllu'],
  dropout:: 0.15,
  word_dropout:: 0.1,
  learning_rate:: 0.002,
  epochs:: 7,
}
