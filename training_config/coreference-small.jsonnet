// The shipped ranker `small`. It also learns from text that the ranker `roberta` labels.
(import 'lib/coreference.libsonnet') + {
  epochs:: 6,
  learning_rate:: 0.003,
  dataset_reader+: { teacher: 'roberta', teacher_bfloat16: $.bfloat16 },
  train_data_path+: ['runs/coreference/unlabelled.jsonl'],
  model+: {
    ranker: {
      embedding_dim: 128,
      hidden_dim: 96,
      dropout: 0.15,
      encoder: { type: 'drts_bilstm', input_size: 128, hidden_size: 64, num_layers: 2, dropout: 0.15, residual: true },
      vectors: { type: 'drts_word_vectors' },
    },
  },
}
