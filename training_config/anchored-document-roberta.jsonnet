// The anchored decoder for documents, over a frozen RoBERTa.
(import 'lib/anchored-corpora.libsonnet') + (import 'lib/roberta.libsonnet') + {
  epochs:: 16,
  // Beam search costs little beside the transformer.
  model+: { search: { type: 'beam', size: 4 } },
}
