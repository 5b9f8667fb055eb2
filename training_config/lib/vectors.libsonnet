// Adds fixed vectors for 32,000 words, from recipes/word_vectors.py. They go into the archive.
{
  pretrained_file:: 'runs/pmb/vectors.txt',
  pretrained_dim:: 96,
  vocabulary+: {
    pretrained_files: { pretrained: $.pretrained_file },
    min_pretrained_embeddings: { pretrained: -1 },
    only_include_pretrained_words: true,
  },
}
