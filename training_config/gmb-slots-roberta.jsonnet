// Goes on from gmb-slots-roberta-first. The upper layers of RoBERTa now learn through adapters.
(import 'lib/gmb.libsonnet') + (import 'lib/gmb-roberta.libsonnet') + (import 'lib/last-run.libsonnet') + {
  first_run:: 'runs/gmb/roberta-first',
  transformer_embedder+:: { type: 'drts_adapted_transformer' },
  learning_rate:: 0.001,
  epochs:: 3,
}
