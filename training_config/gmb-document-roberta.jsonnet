// The shipped gmb-document-roberta: the anchored decoder, over a frozen RoBERTa.
(import 'lib/dialects.libsonnet') + (import 'lib/roberta.libsonnet') + {
  epochs:: 16,
  // It costs little beside the transformer.
  model+: { search: { type: 'beam', size: 4 } },
}
