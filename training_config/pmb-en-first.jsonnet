// What pmb-en goes on from: all the data.
(import 'lib/pmb.libsonnet') + (import 'lib/vectors.libsonnet') + (import 'lib/pmb-first.libsonnet') + {
  epochs:: 10,
  // Each of these labels is scored at every slot, so rare ones cost more time than they gain.
  vocabulary+: { min_count+: { node_labels: 8, role_labels: 8, constant_role_labels: 8 } },
}
