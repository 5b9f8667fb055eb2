// A ranker of antecedents. The hidden fields (::) are for a config to change.
local data = '$DRTS_DATA/';
{
  corpora:: [data + 'gum.zip[train]', data + 'litbank.zip', data + 'gap/gap-development.tsv'],
  rule_made:: ['runs/coreference/rule-made.jsonl'],  // from recipes/pronoun_texts.py
  epochs:: 8,
  learning_rate:: 0.002,
  batch_words:: 2000,
  bfloat16:: false,  // as in roberta.libsonnet

  dataset_reader: { type: 'drts_coreference', cache_directory: 'runs/cache' },
  train_data_path: $.corpora + $.rule_made,
  validation_data_path: data + 'gum.zip[dev]',
  vocabulary: { min_count: { tokens: 40, word_features: 30, pretrained: 1e9 } },
  datasets_for_vocab_creation: ['train'],
  model: { type: 'drts_coreference', ranker: {} },
  data_loader: {
    batch_sampler: { type: 'max_tokens_sampler', max_tokens: $.batch_words, sorting_keys: ['excerpt'], padding_noise: 0.2 },
  },
  trainer: {
    type: 'drts_recoverable',
    cuda_device: -1,
    num_epochs: $.epochs,
    optimizer: { type: 'drts_adam', lr: $.learning_rate, betas: [0.9, 0.98], weight_decay: 0.05 },
    learning_rate_scheduler: { type: 'polynomial_decay', warmup_steps: 50, end_learning_rate: $.learning_rate / 20 },
    moving_average: { type: 'exponential', decay: 0.995 },
    grad_norm: 1.0,
    validation_metric: '-loss',
    checkpointer: { type: 'drts_atomic', keep_most_recent_by_count: 1 },
    run_confidence_checks: false,
  },
}
