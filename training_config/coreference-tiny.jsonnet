// A ranker of antecedents that learns the fixtures in seconds.
(import 'lib/coreference.libsonnet') + {
  epochs:: 30,
  learning_rate:: 0.01,
  dataset_reader: { type: 'drts_coreference', parsers: ['gmb-document'] },
  train_data_path: 'fixtures/coreference',
  validation_data_path: 'fixtures/coreference',
  vocabulary: {},
  model+: { ranker: { embedding_dim: 16, hidden_dim: 16, dropout: 0 } },
  trainer+: { learning_rate_scheduler+: { warmup_steps: 1 }, moving_average:: null },
}
