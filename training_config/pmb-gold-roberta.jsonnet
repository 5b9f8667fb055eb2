// A frozen RoBERTa and the gold items alone, for comparison with the published systems.
(import 'lib/pmb.libsonnet') + (import 'lib/pmb-roberta.libsonnet') + (import 'lib/averaged.libsonnet') + {
  epochs:: 8,
  // The last epoch is kept.
  validation_data_path:: null,
}
