// The shipped ranker `small`. It also learns what the ranker over RoBERTa makes of unlabelled text.
(import 'lib/coreference.libsonnet') + {
  vectors:: 'runs/pmb/vectors.txt',  // from recipes/word_vectors.py
  epochs:: 6,
  learning_rate:: 0.003,
  dataset_reader+: { teacher: 'roberta', teacher_bfloat16: $.bfloat16 },
  train_data_path+: ['runs/coreference/unlabelled.jsonl'],
  vocabulary+: {
    min_count+: { pretrained: 1 },
    pretrained_files: { pretrained: $.vectors },
    min_pretrained_embeddings: { pretrained: -1 },
    only_include_pretrained_words: true,
  },
  model+: {
    ranker: {
      embedding_dim: 128,
      hidden_dim: 96,
      dropout: 0.15,
      encoder: { type: 'drts_bilstm', input_size: 128, hidden_size: 64, num_layers: 2, dropout: 0.15, residual: true },
      vectors: { embedding_dim: 96, vocab_namespace: 'pretrained', pretrained_file: $.vectors, trainable: false },
    },
  },
}
