// GMB 2.2.0 has no box of presuppositions: a sentence states its conditions where they occur.
(import 'document.libsonnet') + (import 'anchored.libsonnet') + {
  release:: '$DRTS_DATA/gmb-2.2.0.zip',
  encoder_dim:: 256,
  decoder_dim:: 384,
  dropout:: 0.2,
  learning_rate:: 0.002,
  batch_size:: 48,
  epochs:: 15,

  dataset_reader+: { unit: 'linked_sentence', cache_directory: 'runs/cache' },
  model+: { joiner: { type: 'learnt', features: 32768, presuppositions: false } },
}
