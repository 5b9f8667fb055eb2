// gmb-document and gmb-sentence: each token predicts its nodes, and all edges are scored at once.
// It goes after a config that names the readers.
{
  word_dim:: 48,
  lemma_dim:: 64,
  feature_dim:: 96,
  action_dim:: 64,
  encoder_dim:: 128,
  decoder_dim:: 256,
  dropout:: 0.2,
  word_dropout:: 0.15,
  learning_rate:: 0.003,
  batch_size:: 32,
  local dropped(embedder) = { type: 'drts_word_dropout', rate: $.word_dropout, embedder: embedder },
  token_indexers+:: { features: { type: 'drts_word_features' } },
  reader+:: { target: 'slots' },
  vocabulary+: { min_count: { tokens: 3, lemmas: 3, word_features: 8, slot_labels: 4, slot_role_labels: 8 } },
  model+: {
    embedder+: {
      token_embedders+: {
        tokens: dropped(super.tokens),
        lemmas: dropped(super.lemmas),
        features: { type: 'drts_feature_sum', embedding_dim: $.feature_dim, dropout: 0.1 },
      },
    },
    word_encoder+: { input_size: 2 * $.encoder_dim, residual: true },
    stages: [{ type: 'slots', embedding_dim: $.action_dim, hidden_dim: $.decoder_dim, num_layers: $.decoder_layers }],
    window: { sentences: 1 },
  },
  trainer+: { optimizer+: { weight_decay: 0.05 } },
}
