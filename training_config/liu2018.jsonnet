// Baseline: three stages, without copying by lemma and without multi-attention.
(import 'lib/sentence.libsonnet') + {
  model+: { attention: { type: 'dot' }, copy: { type: 'none' } },
}
