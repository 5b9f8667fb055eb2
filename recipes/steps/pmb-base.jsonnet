// The small model, on all the PMB's data.
(import 'lib/pmb.libsonnet') + (import '../../training_config/lib/vectors.libsonnet')
+ (import '../../training_config/lib/pmb-silver.libsonnet') + (import 'lib/high-rate.libsonnet') + {
  epochs:: 10,
  // Each of these labels is scored at every slot, so rare ones cost more time than they gain.
  vocabulary+: { min_count+: { node_labels: 8, role_labels: 8, constant_role_labels: 8 } },
}
