// The small model, on the corpora and the rule-made items.
(import 'lib/gmb.libsonnet') + (import '../../training_config/lib/vectors.libsonnet') + (import 'lib/high-rate.libsonnet') + { epochs:: 10 }
