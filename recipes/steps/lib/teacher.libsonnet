// A model that labels texts: the step `base` with deep adapters, and with two more decoders that start from nothing.
(import '../../../training_config/lib/deep-adapters.libsonnet') + (import 'continued.libsonnet') + {
  members:: 3,
  // A base that is a shipped model has adapters only in the last two of these eight layers.
  lower_adapters:: 6 * 12,
  epochs:: 4,
  trainer+: { optimizer+: { parameter_groups: [[['[.]others[.]'], { lr: 0.0025 }]] } },
}
