// The syntax network, trained on the English Web Treebank and GUM.
(import 'parser.libsonnet') + {
  corpora:: ['$DRTS_DATA/ewt.zip[train]', '$DRTS_DATA/gum.zip[train]'],
  // Evaluation data, whose sentences are left out of training.
  measured:: ['$DRTS_DATA/ewt.zip[dev]', '$DRTS_DATA/gum.zip[dev]'],

  word_dim:: 32,
  lemma_dim:: 32,
  feature_dim:: 64,
  encoder_dim:: 128,
  encoder_layers:: 3,
  decoder_dim:: 128,
  dropout:: 0.25,
  word_dropout:: 0.15,
  batch_tokens:: 700,
  learning_rate:: 0.003,
  epochs:: 10,

  token_indexers+:: { features: { type: 'drts_word_features' } },
  dataset_reader: $.reader { type: 'drts_treebank' },
  train_data_path: { paths: $.corpora, without: $.measured },
  validation_data_path: $.measured[0],
  vocabulary: { min_count: { tokens: 3, lemmas: 3, word_features: 8 } },

  local dropped(embedder) = { type: 'drts_word_dropout', rate: $.word_dropout, embedder: embedder },
  model+: {
    type: 'drts_syntax',
    embedder+: {
      token_embedders+: {
        tokens: dropped(super.tokens),
        lemmas: dropped(super.lemmas),
        features: { type: 'drts_feature_sum', embedding_dim: $.feature_dim, dropout: 0.1 },
      },
    },
    word_encoder+: { input_size: 2 * $.encoder_dim, residual: true },
    stages:: null,
    hidden_dim: $.decoder_dim,
  },

  data_loader: {
    batch_sampler: { type: 'max_tokens_sampler', max_tokens: $.batch_tokens, sorting_keys: ['document'], padding_noise: 0.1 },
  },
  trainer+: { validation_metric: ['+arguments', '+relations'], optimizer+: { weight_decay: 0.05 } },
}
