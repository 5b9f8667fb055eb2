// The stage `slots`, which learns both corpora of the GMB.
(import 'document.libsonnet') + (import 'slots.libsonnet') + (import 'corpora.libsonnet') + {
  model+: { joiner: { type: 'presuppositions' } },
}
