// The anchored design, learning both corpora.
(import 'document.libsonnet') + (import 'anchored.libsonnet') + (import 'corpora.libsonnet')
