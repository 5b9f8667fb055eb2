// gmb-base, with what gmb-teacher has labelled.
(import 'lib/gmb.libsonnet') + (import '../../training_config/lib/vectors.libsonnet') + (import 'lib/continued.libsonnet') + {
  base:: 'gmb-base',
  labelled:: ['runs/gmb/treebank', 'runs/gmb/news'],
  dropout:: 0.15,
  learning_rate:: 0.002,
  epochs:: 6,
}
