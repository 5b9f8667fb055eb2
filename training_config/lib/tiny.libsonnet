// Sizes for a corpus of a few sentences.
{
  word_dim:: 16,
  lemma_dim:: 16,
  action_dim:: 32,
  encoder_dim:: 32,
  encoder_layers:: 1,
  decoder_dim:: 64,
  decoder_layers:: 1,
  dropout:: 0.0,
  batch_size:: 4,
  learning_rate:: 0.01,
  vocabulary: {},
  trainer+: { learning_rate_scheduler+: { warmup_steps: 1 } },
}
