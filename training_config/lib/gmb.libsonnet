// The corpora and the design of gmb-document and gmb-sentence.
(import 'document.libsonnet') + (import 'slots.libsonnet') + (import 'corpora.libsonnet') + (import 'everyday.libsonnet')
