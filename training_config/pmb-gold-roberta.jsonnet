// Three decoders over RoBERTa with deep adapters, on the gold items alone, for comparison with the published systems.
// The recipes train the same model faster, in two runs: `make runs/steps/pmb-gold-adapted/finished`.
(import 'lib/pmb-gold-roberta.libsonnet') + (import 'lib/deep-adapters.libsonnet')
