// The anchored decoder: every stage points at tokens, and documents are parsed
// sentence by sentence. It goes after a config that names the readers.
{
  word_dim:: 64,
  lemma_dim:: 96,
  character_dim:: 96,
  action_dim:: 128,
  encoder_dim:: 144,
  decoder_dim:: 224,
  dropout:: 0.25,
  word_dropout:: 0.15,
  learning_rate:: 0.003,
  batch_size:: 24,
  local dropped(embedder) = { type: 'drts_word_dropout', rate: $.word_dropout, embedder: embedder },
  local stage(type, size) = { type: type, embedding_dim: $.action_dim, hidden_dim: size },
  reader+:: { order: 'text' },
  vocabulary+: { min_count+: { unspelt_labels: 2 } },
  model+: {
    embedder+: { token_embedders+: { tokens: dropped(super.tokens), lemmas: dropped(super.lemmas) } },
    word_encoder+: { input_size: 2 * $.encoder_dim, residual: true },
    stages: [
      stage('anchored_skeleton', $.encoder_dim),
      stage('token_relations', $.decoder_dim),
      stage('pointer_variables', $.decoder_dim),
    ],
    window: { sentences: 1 },
  },
}
