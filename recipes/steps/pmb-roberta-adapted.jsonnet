// pmb-roberta-frozen with adapters, and model-labelled items in place of the silver and bronze ones.
(import 'lib/pmb.libsonnet') + (import '../../training_config/lib/pmb-roberta.libsonnet')
+ (import '../../training_config/lib/adapters.libsonnet') + (import 'lib/continued.libsonnet') + {
  base:: 'pmb-roberta-frozen',
  network:: 'roberta',
  corpora+:: { gold+: ['runs/pmb/corrected.jsonl', 'runs/pmb/by-roberta.jsonl'] },
  learning_rate:: 0.0008,
  epochs:: 2,
}
