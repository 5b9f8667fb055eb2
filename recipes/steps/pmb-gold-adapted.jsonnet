// pmb-gold-frozen with deep adapters, for comparison with the published systems. It is not shipped.
(import 'pmb-gold-frozen.jsonnet') + (import '../../training_config/lib/deep-adapters.libsonnet')
+ (import 'lib/continued.libsonnet') + {
  base:: 'pmb-gold-frozen',
  learning_rate:: 0.0006,
  epochs:: 2,
  trainer+: { learning_rate_scheduler+: { end_learning_rate: $.learning_rate / 20 } },
}
