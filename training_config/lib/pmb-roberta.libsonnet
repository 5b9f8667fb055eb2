// The sizes of the PMB model over RoBERTa. It goes after pmb.libsonnet.
(import 'roberta.libsonnet') + {
  word_dim:: 48,
  lemma_dim:: 64,
  feature_dim:: 96,
  encoder_dim:: 160,
  action_dim:: 128,
  decoder_dim:: 256,
  dropout:: 0.25,
  batch_size:: 32,
  learning_rate:: 0.002,
  // With adapters, layer 8 is the last that stays fixed, so the syntax network's pass serves.
  transformer_embedder+:: { layers: [8, 9, 10] },
  model+: { decoder+: { passes: 3 } },
}
