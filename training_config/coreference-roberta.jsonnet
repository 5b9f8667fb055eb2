// The shipped ranker `roberta`, for pronouns: it reads the states and the attention of a frozen RoBERTa.
(import 'lib/coreference.libsonnet') + {
  // It learns fast, and the averaged weights need no low rate at the end.
  epochs:: 2,
  trainer+: { learning_rate_scheduler+: { end_learning_rate: 0.76 * $.learning_rate } },
  dataset_reader+: { only_pronouns: true },
  model+: {
    ranker: {
      embedding_dim: 48,
      hidden_dim: 128,
      dropout: 0.25,
      transformer: {
        model_name: 'FacebookAI/roberta-base',
        layers: [6, 7, 8, 9, 10],
        attention_layers: [5, 6, 7, 8, 9, 10],
        bfloat16_training: $.bfloat16,
      },
    },
  },
}
