// pmb-gold-roberta, going on from pmb-gold-frozen. It is not shipped.
(import '../../training_config/pmb-gold-roberta.jsonnet') + (import 'lib/continued.libsonnet') + {
  base:: 'pmb-gold-frozen',
  learning_rate:: 0.0006,
  epochs:: 2,
}
