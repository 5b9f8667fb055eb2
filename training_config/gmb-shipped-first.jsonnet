// What gmb-document and gmb-sentence go on from. The learning rate stays high.
(import 'lib/gmb.libsonnet') + (import 'lib/vectors.libsonnet') + {
  epochs:: 5,
  trainer+: { learning_rate_scheduler+: { end_learning_rate: $.learning_rate / 2 } },
}
