// Makes any step small enough for the data of recipes/tiny_data.py.
{
  word_dim:: 8,
  lemma_dim:: 8,
  feature_dim:: 8,
  action_dim:: 16,
  encoder_dim:: 16,
  decoder_dim:: 32,
  dropout:: 0.0,
  batch_size:: 8,
  batch_tokens:: 60,
  batch_words:: 200,
  learning_rate:: 0.01,
  // A model that labels texts must learn enough to parse some without a warning.
  epochs:: if 'transformer' in self && super.epochs > 3 then 6 else 1,
  vocabulary+: if std.objectHas(super.vocabulary, 'min_count') then { min_count: {} } else {},
  trainer+: { learning_rate_scheduler+: { warmup_steps: 1 } },
}
