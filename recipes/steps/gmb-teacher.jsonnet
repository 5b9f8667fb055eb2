// gmb-roberta-frozen with deep adapters. It labels texts for all the shipped GMB models.
(import 'lib/gmb.libsonnet') + (import '../../training_config/lib/roberta.libsonnet')
+ (import '../../training_config/lib/above-syntax.libsonnet') + (import '../../training_config/lib/deep-adapters.libsonnet')
+ (import 'lib/continued.libsonnet') + {
  base:: 'gmb-roberta-frozen',
  // A base that is a shipped model has adapters only in the last two of these eight layers.
  lower_adapters:: 6 * 12,
  learning_rate:: 0.0012,
  epochs:: 3,
}
