// What gmb-shipped-again and the RoBERTa models go on from: a short run without the model-labelled trees.
(import 'lib/gmb.libsonnet') + (import 'lib/vectors.libsonnet') + (import 'lib/last-run.libsonnet') + {
  first_run:: 'runs/gmb/first',
  learning_rate:: 0.0007,
  epochs:: 2,
}
