// Three decoders over a frozen RoBERTa, on the PMB's gold items alone.
(import 'pmb.libsonnet') + (import 'pmb-roberta.libsonnet') + (import 'averaged.libsonnet') + {
  epochs:: 8,
  model+: { decoder+: { members: 3 } },
  // The last epoch is kept.
  validation_data_path:: null,
}
