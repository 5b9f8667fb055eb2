// The weights of pmb-en-roberta, without the silver and bronze items. It labels texts for pmb-distilled.
(import 'lib/pmb.libsonnet') + (import '../../training_config/lib/pmb-roberta.libsonnet')
+ (import '../../training_config/lib/adapters.libsonnet') + (import 'lib/continued.libsonnet') + {
  base:: 'pmb-roberta-frozen',
  learning_rate:: 0.0008,
  epochs:: 3,
}
