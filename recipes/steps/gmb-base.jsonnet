// The small model, on the corpora alone.
(import 'lib/gmb.libsonnet') + (import '../../training_config/lib/vectors.libsonnet') + (import 'lib/high-rate.libsonnet') + { epochs:: 10 }
