// Baseline: the bracketed tree as one sequence, with no copying.
(import 'lib/sentence.libsonnet') + {
  model+: { stages: [$.stage('sequence')], attention: { type: 'dot' }, copy: { type: 'none' } },
}
