// What gmb-shipped goes on from. It also learns what a model over RoBERTa makes of other news.
(import 'lib/gmb.libsonnet') + (import 'lib/vectors.libsonnet') + (import 'lib/averaged.libsonnet') + {
  taught:: ['runs/gmb/taught'],
  dropout:: 0.15,
  epochs:: 7,
}
