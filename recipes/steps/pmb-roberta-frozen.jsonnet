// All the PMB's data, over a frozen RoBERTa.
(import 'lib/pmb.libsonnet') + (import '../../training_config/lib/pmb-roberta.libsonnet')
+ (import '../../training_config/lib/pmb-silver.libsonnet') + (import 'lib/high-rate.libsonnet') + { epochs:: 6 }
