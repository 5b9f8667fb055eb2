// The PMB's gold.
(import '../../../training_config/lib/pmb.libsonnet') + (import 'syntax.libsonnet')
