// The weights of pmb-en: pmb-base, with model-labelled items in place of the silver and bronze ones.
(import 'lib/pmb.libsonnet') + (import '../../training_config/lib/vectors.libsonnet') + (import 'lib/continued.libsonnet') + {
  base:: 'pmb-base',
  corpora+:: { gold+: ['runs/pmb/corrected.jsonl', 'runs/pmb/by-roberta.jsonl'] },
  learning_rate:: 0.002,
  epochs:: 4,
}
