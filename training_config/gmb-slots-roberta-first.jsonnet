// The stage `slots` over a frozen RoBERTa, with a learning rate that stays high. It teaches gmb-shipped.
(import 'lib/gmb.libsonnet') + (import 'lib/gmb-roberta.libsonnet') + {
  epochs:: 6,
  trainer+: { learning_rate_scheduler+: { end_learning_rate: $.learning_rate / 3 } },
}
