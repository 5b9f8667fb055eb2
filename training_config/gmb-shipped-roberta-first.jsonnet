// What the GMB models over RoBERTa go on from: it is frozen, and the learning rate stays high.
(import 'lib/gmb.libsonnet') + (import 'lib/gmb-roberta.libsonnet') + {
  epochs:: 6,
  trainer+: { learning_rate_scheduler+: { end_learning_rate: $.learning_rate / 3 } },
}
