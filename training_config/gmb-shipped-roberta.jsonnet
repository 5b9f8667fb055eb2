// gmb-document-roberta and gmb-sentence-roberta, whose upper layers of RoBERTa now learn through adapters.
(import 'lib/gmb.libsonnet') + (import 'lib/roberta.libsonnet') + (import 'lib/last-run.libsonnet') + {
  first_run:: 'runs/gmb/frozen',
  transformer_embedder+:: { type: 'drts_adapted_transformer' },
  learning_rate:: 0.001,
  epochs:: 3,
}
