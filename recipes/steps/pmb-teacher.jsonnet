// pmb-roberta-frozen with deep adapters. It labels texts for both shipped PMB models.
(import 'lib/pmb.libsonnet') + (import '../../training_config/lib/pmb-roberta.libsonnet')
+ (import '../../training_config/lib/deep-adapters.libsonnet') + (import 'lib/continued.libsonnet') + {
  base:: 'pmb-roberta-frozen',
  // A base that is a shipped model has adapters only in the last two of these eight layers.
  lower_adapters:: 6 * 12,
  syntax:: 'small',
  corpora+:: { silver: $.extra + 'en-silver.sbn' },
  learning_rate:: 0.0008,
  epochs:: 3,
}
