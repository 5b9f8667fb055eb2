// A syntax network that learns the fixtures in seconds.
(import 'lib/syntax.libsonnet') + {
  encoder_dim:: 24,
  encoder_layers:: 1,
  decoder_dim:: 32,
  dropout:: 0.0,
  word_dropout:: 0.0,
  learning_rate:: 0.02,
  epochs:: 40,
  train_data_path: 'fixtures/treebank.conllu',
  validation_data_path: self.train_data_path,
  vocabulary: {},
  trainer+: { learning_rate_scheduler+: { warmup_steps: 1 } },
}
