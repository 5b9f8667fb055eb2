// What both sizes go on from: gmb-distilled, tuned without the model-labelled trees.
(import 'lib/gmb.libsonnet') + (import '../../training_config/lib/vectors.libsonnet') + (import 'lib/continued.libsonnet') + {
  base:: 'gmb-distilled',
  learning_rate:: 0.0007,
  epochs:: 2,
}
