// The sizes of the PMB model over RoBERTa. It goes after pmb.libsonnet.
(import 'roberta.libsonnet') + (import 'above-syntax.libsonnet') + {
  word_dim:: 48,
  lemma_dim:: 64,
  feature_dim:: 96,
  encoder_dim:: 160,
  action_dim:: 128,
  decoder_dim:: 256,
  dropout:: 0.25,
  batch_size:: 32,
  learning_rate:: 0.002,
  model+: { decoder+: { passes: 3 } },
}
