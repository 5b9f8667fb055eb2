// Three decoders over a frozen RoBERTa, on the PMB's gold alone.
(import '../../training_config/pmb-gold-roberta.jsonnet') + (import 'lib/high-rate.libsonnet') + {
  model+: { decoder+: { members: 3 } },
}
