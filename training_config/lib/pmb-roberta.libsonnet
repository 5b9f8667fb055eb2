// The sizes of the PMB model over RoBERTa. It goes after pmb.libsonnet.
(import 'roberta.libsonnet') + {
  encoder_dim:: 160,
  encoder_layers:: 1,
  action_dim:: 128,
  decoder_dim:: 256,
  batch_size:: 32,
  learning_rate:: 0.002,
  transformer_embedder+:: { layers: [6, 7, 8, 9, 10] },
  model+: { decoder+: { passes: 3 } },
}
