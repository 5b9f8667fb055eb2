// gmb-document and gmb-sentence. They also learn what a model over RoBERTa makes of other news.
(import 'lib/gmb.libsonnet') + (import 'lib/vectors.libsonnet') + (import 'lib/averaged.libsonnet') + {
  taught:: ['runs/gmb/taught'],
  dropout:: 0.15,
  epochs:: 7,
}
