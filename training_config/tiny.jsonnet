// Learns the fixtures by heart in under a minute. Run it in the folder that holds `fixtures`.
(import 'lib/sentence.libsonnet') + (import 'lib/tiny.libsonnet') + {
  epochs:: 60,
  train_data_path: 'fixtures/sentences.txt',
  validation_data_path: 'fixtures/sentences.txt',
}
