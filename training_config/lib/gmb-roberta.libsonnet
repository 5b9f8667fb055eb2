// The sizes of the stage `slots` over RoBERTa. It goes after gmb.libsonnet.
(import 'roberta.libsonnet') + {
  encoder_dim:: 160,
  encoder_layers:: 1,
  action_dim:: 96,
  decoder_dim:: 288,
  learning_rate:: 0.002,
  transformer_embedder+:: { bfloat16_training: true },
}
