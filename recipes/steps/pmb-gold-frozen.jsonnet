// pmb-gold-roberta before it has adapters.
(import '../../training_config/lib/pmb-gold-roberta.libsonnet') + (import 'lib/high-rate.libsonnet')
