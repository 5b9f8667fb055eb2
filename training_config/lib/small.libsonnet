// Sizes that train on one processor core in minutes.
{
  word_dim:: 96,
  lemma_dim:: 96,
  action_dim:: 128,
  encoder_dim:: 128,
  decoder_dim:: 256,
  decoder_layers:: 1,
  dropout:: 0.2,
  learning_rate:: 0.003,
}
