// Adds fixed word vectors. By default they are the package's, which stay out of the archive.
// With `pretrained_file`, all the words of that file go into the archive.
{
  local is_own = $.pretrained_file != null,
  local shipped = if is_own then {} else { pretrained: { type: 'drts_word_vectors' } },
  pretrained_dim:: 96,
  token_indexers+:: shipped,
  model+: { embedder+: { token_embedders+: shipped } },
  vocabulary+: if !is_own then {} else {
    pretrained_files: { pretrained: $.pretrained_file },
    min_pretrained_embeddings: { pretrained: -1 },
    only_include_pretrained_words: true,
  },
}
