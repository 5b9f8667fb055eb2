// The syntax network over a frozen RoBERTa.
(import 'lib/syntax.libsonnet') + (import 'lib/roberta.libsonnet') + (import 'lib/averaged.libsonnet') + {
  encoder_dim:: 160,
  encoder_layers:: 2,
  learning_rate:: 0.002,
  epochs:: 12,
  // RoBERTa's features are kept only for the training data, so a whole validation takes as long as an epoch.
  validation_data_path: $.measured[0] + '[:400]',
}
