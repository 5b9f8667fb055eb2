// What gmb-shipped-roberta goes on from: the small model, with a frozen RoBERTa in place of its word vectors.
(import 'lib/gmb.libsonnet') + (import 'lib/roberta.libsonnet') + (import 'lib/last-run.libsonnet') + {
  first_run:: 'runs/gmb/start',  // from recipes/start_over_roberta.py
  learning_rate:: 0.002,
  epochs:: 5,
  trainer+: { learning_rate_scheduler+: { end_learning_rate: $.learning_rate / 4 } },
}
