// What the shipped GMB models share.
(import 'document.libsonnet') + (import 'slots.libsonnet') + (import 'corpora.libsonnet') + (import 'everyday.libsonnet')
