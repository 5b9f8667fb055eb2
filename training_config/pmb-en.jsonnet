// The design of the shipped pmb-en, in one run on the PMB. `make model-pmb-en` builds the model itself.
(import 'lib/pmb.libsonnet') + (import 'lib/pmb-silver.libsonnet') + {
  syntax:: 'small',
  epochs:: 10,
  model+: { coreference: { ranker: 'small' }, discourse: { names: 'sbn' } },
}
