// Baseline: three stages, which copy by token and have no multi-attention.
(import 'sentence.jsonnet') + {
  model+: { attention: { type: 'dot' }, copy: { type: 'token' } },
}
