// Baseline: the bracketed tree as one sequence, with no copying.
(import 'sentence.jsonnet') + {
  model+: { stages: [$.stage('sequence')], attention: { type: 'dot' }, copy: { type: 'none' } },
}
