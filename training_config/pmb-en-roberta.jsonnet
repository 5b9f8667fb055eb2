// The shipped PMB model over RoBERTa, whose upper layers now learn through adapters.
(import 'lib/pmb.libsonnet') + (import 'lib/pmb-roberta.libsonnet') + (import 'lib/pmb-last.libsonnet') + {
  first_run:: 'runs/pmb/roberta-first',
  transformer_embedder+:: { type: 'drts_adapted_transformer', bfloat16_training: true },
  learning_rate:: 0.0008,
  epochs:: 3,
}
