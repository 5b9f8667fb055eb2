// Adds the package's fixed vectors for 32,000 words. They stay out of the archive.
{
  token_indexers+:: { pretrained: { type: 'drts_word_vectors' } },
  model+: { embedder+: { token_embedders+: { pretrained: { type: 'drts_word_vectors' } } } },
}
