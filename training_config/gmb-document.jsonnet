// The shipped model of documents: DeepCopy, whose box of presuppositions copies from every sentence.
(import 'lib/document.libsonnet') + (import 'lib/small.libsonnet') + {
  character_dim:: 48,
  epochs:: 12,
  validation_data_path: $.release + '[:24]',
  model+: {
    sentence_encoder: { type: 'deep' },
    alignment: { type: 'copy', presuppositions: true, features: true },
    // The largest documents that it was trained on.
    window: { sentences: 9, tokens: 110 },
  },
}
