// The weights of pmb-en-roberta: the treebank and SemCor in place of the silver and bronze items.
(import 'lib/pmb.libsonnet') + (import '../../training_config/lib/pmb-roberta.libsonnet')
+ (import '../../training_config/lib/adapters.libsonnet') + (import 'lib/continued.libsonnet') + {
  base:: 'pmb-roberta-frozen',
  network:: 'roberta',
  corpora+:: { gold+: ['runs/pmb/corrected.jsonl'] },
  learning_rate:: 0.0008,
  epochs:: 3,
}
