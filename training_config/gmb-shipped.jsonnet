// gmb-document and gmb-sentence. They also learn what the models over RoBERTa make of other news.
(import 'lib/gmb.libsonnet') + (import 'lib/vectors.libsonnet') + (import 'lib/last-run.libsonnet') + {
  first_run:: 'runs/gmb/first',
  taught:: ['runs/gmb/taught'],
  learning_rate:: 0.0025,
  dropout:: 0.15,
  epochs:: 6,
}
