// A parser into SBN, trained on the gold items of the Parallel Meaning Bank 5.1.0.
(import 'parser.libsonnet') + {
  split:: '$DRTS_DATA/pmb-5.1.0/split/en/',
  extra:: '$DRTS_DATA/pmb-extra/',
  // Evaluation data. A text that shares a sentence with it is left out of training.
  measured:: [$.split + 'dev/standard.sbn', $.extra + 'en-long-dev.sbn', $.split + 'test/standard.sbn', $.split + 'test/long.sbn'],
  // SICK's licence forbids commercial use.
  barred:: $.measured + [$.extra + 'from-sick.sbn'],
  // Each token is tagged with its subcorpus, since their conventions differ. Parsing uses `gold`.
  corpora:: { gold: $.split + 'train/gold.sbn' },

  // Sizes that parse fast on one core.
  word_dim:: 32,
  lemma_dim:: 48,
  feature_dim:: 64,
  encoder_dim:: 96,
  encoder_layers:: 1,
  action_dim:: 64,
  decoder_dim:: 128,
  dropout:: 0.15,
  word_dropout:: 0.15,
  batch_size:: 48,
  learning_rate:: 0.004,
  epochs:: 20,

  token_indexers+:: {
    features: { type: 'drts_word_features' },
    dialect: { type: 'single_id', namespace: 'dialects', feature_name: 'tag_' },
  },
  local reader(dialect) = $.reader { type: 'pmb', dialect: dialect },
  dataset_reader: {
    type: 'drts_dialects',
    default: 'gold',
    readers: { [name]: reader(name) for name in std.objectFields($.corpora) },
  },
  validation_dataset_reader: reader('gold'),
  train_data_path: { [name]: { paths: $.corpora[name], without: $.barred } for name in std.objectFields($.corpora) },
  validation_data_path: $.split + 'dev/standard.sbn',

  vocabulary: {
    min_count: {
      tokens: 3,
      lemmas: 3,
      word_features: 8,
      concept_feature_labels: 2,
      node_labels: 3,
      role_labels: 3,
      constant_role_labels: 3,
      constant_labels: 3,
    },
  },

  local dropped(embedder) = { type: 'drts_word_dropout', rate: $.word_dropout, embedder: embedder },
  model+: {
    type: 'sbn_parser',
    embedder+: {
      token_embedders+: {
        tokens: dropped(super.tokens),
        lemmas: dropped(super.lemmas),
        features: { type: 'drts_feature_sum', embedding_dim: $.feature_dim, dropout: 0.1 },
        dialect: { type: 'embedding', embedding_dim: 16, vocab_namespace: 'dialects' },
      },
    },
    word_encoder+: { input_size: 2 * $.encoder_dim, residual: true },
    stages:: null,
    decoder: { embedding_dim: $.action_dim, hidden_dim: $.decoder_dim, num_layers: $.decoder_layers },
  },

  validation_data_loader+: { batch_sampler+: { batch_size: 256 } },
  trainer+: { validation_metric: '+mean_f1', optimizer+: { weight_decay: 0.05 } },
}
