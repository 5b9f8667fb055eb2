// Baseline: learns from single sentences, parses each alone, and joins the trees in a flat SDRS.
(import 'docsent.jsonnet') + {
  batch_size:: 16,
  dataset_reader+: { unit: 'sentence' },
  model+: { window: { sentences: 1 } },
}
