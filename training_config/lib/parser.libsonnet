// What every system shares. The hidden fields (::) are for a config to change.
// The readers expand $DRTS_DATA; it is `data` unless the environment says otherwise.
{
  // The sizes of Liu, Cohen and Lapata (2019).
  word_dim:: 300,
  lemma_dim:: 100,
  action_dim:: 300,
  encoder_dim:: 300,  // in each direction
  encoder_layers:: 2,
  decoder_dim:: 600,
  decoder_layers:: 2,
  dropout:: 0.1,

  batch_size:: 16,
  epochs:: 20,
  learning_rate:: 0.001,
  // Train in bfloat16: faster on a processor that supports it, and much slower on any other.
  bfloat16:: false,

  // A text file of fixed word vectors, as GloVe and word2vec write them.
  pretrained_file:: null,
  pretrained_dim:: 100,
  // The size of a convolution over each token's characters. The paper has none.
  character_dim:: 0,
  // A syntax network that the parser reads: `small`, `roberta` or an archive. The paper has none.
  syntax:: null,

  token_indexers:: {
    tokens: { type: 'single_id' },
    lemmas: { type: 'single_id', namespace: 'lemmas', feature_name: 'lemma_' },
    [if $.pretrained_file != null then 'pretrained']: { type: 'single_id', namespace: 'pretrained' },
    [if $.character_dim > 0 then 'characters']: {
      type: 'characters',
      min_padding_length: 3,
      character_tokenizer: { start_tokens: ['<w>'], end_tokens: ['</w>'] },
    },
  },
  reader:: { token_indexers: $.token_indexers },
  stage(type):: { type: type, embedding_dim: $.action_dim, hidden_dim: $.decoder_dim, num_layers: $.decoder_layers },

  // Words seen once stand in for unseen ones.
  vocabulary: { min_count: { tokens: 2, lemmas: 2 } },
  datasets_for_vocab_creation: ['train'],

  model: {
    type: 'drts_parser',
    embedder: {
      token_embedders: {
        tokens: { type: 'embedding', embedding_dim: $.word_dim },
        lemmas: { type: 'embedding', embedding_dim: $.lemma_dim, vocab_namespace: 'lemmas' },
        [if $.pretrained_file != null then 'pretrained']: {
          type: 'embedding',
          embedding_dim: $.pretrained_dim,
          vocab_namespace: 'pretrained',
          pretrained_file: $.pretrained_file,
          trainable: false,
        },
        [if $.character_dim > 0 then 'characters']: {
          type: 'drts_characters',
          embedding: { embedding_dim: 24, vocab_namespace: 'token_characters' },
          encoder: { type: 'cnn', embedding_dim: 24, num_filters: $.character_dim, ngram_filter_sizes: [3] },
        },
      },
    },
    word_encoder: {
      type: 'drts_bilstm',
      input_size: $.encoder_dim,
      hidden_size: $.encoder_dim,
      num_layers: $.encoder_layers,
      dropout: $.dropout,
    },
    stages: [$.stage('skeleton'), $.stage('relations'), $.stage('variables')],
    [if $.syntax != null then 'syntax']: { network: $.syntax },
    dropout: $.dropout,
    initializer: {
      regexes: [['token_embedder_(tokens|lemmas|dialect|characters._embedding._module)(.embedder)?.weight', { type: 'normal', std: 0.3 }]],
    },
  },

  data_loader: { batch_sampler: { type: 'bucket', batch_size: $.batch_size, sorting_keys: ['document'], padding_noise: 0.04 } },
  validation_data_loader: { batch_sampler: { type: 'bucket', batch_size: 64, sorting_keys: ['document'], padding_noise: 0 } },

  trainer: {
    type: if $.bfloat16 then 'drts_bfloat16' else 'drts_recoverable',
    cuda_device: -1,
    num_epochs: $.epochs,
    optimizer: { type: 'drts_adam', lr: $.learning_rate, betas: [0.9, 0.98] },
    learning_rate_scheduler: { type: 'polynomial_decay', warmup_steps: 50, end_learning_rate: $.learning_rate / 20 },
    grad_norm: 1.0,
    validation_metric: '+exact_f1',
    checkpointer: { type: 'drts_atomic', keep_most_recent_by_count: 2 },
    // AllenNLP's checks look for biases before batch norms, and this model has no batch norm.
    run_confidence_checks: false,
  },
}
