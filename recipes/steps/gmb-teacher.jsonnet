// A wide model over a frozen RoBERTa. It labels news for gmb-distilled.
(import 'lib/gmb.libsonnet') + (import '../../training_config/lib/roberta.libsonnet') + {
  encoder_dim:: 160,
  encoder_layers:: 1,
  action_dim:: 96,
  decoder_dim:: 288,
  learning_rate:: 0.002,
  epochs:: 6,
  trainer+: { learning_rate_scheduler+: { end_learning_rate: $.learning_rate / 3 } },
}
