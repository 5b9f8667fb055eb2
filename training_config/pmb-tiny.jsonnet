// Learns the SBN of the fixtures by heart in seconds. Run it in the folder that holds `fixtures`.
(import 'lib/pmb.libsonnet') + (import 'lib/tiny.libsonnet') + {
  epochs:: 60,
  feature_dim:: 16,
  word_dropout:: 0,
  corpora:: { gold: 'fixtures/pmb.sbn' },
  barred:: [],
  validation_data_path: 'fixtures/pmb.sbn',
}
