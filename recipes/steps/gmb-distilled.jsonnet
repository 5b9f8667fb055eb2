// The small model, on the corpora and on what gmb-teacher has labelled.
(import 'lib/gmb.libsonnet') + (import '../../training_config/lib/vectors.libsonnet')
+ (import '../../training_config/lib/averaged.libsonnet') + {
  labelled:: ['runs/gmb/by-teacher'],
  dropout:: 0.15,
  epochs:: 7,
}
