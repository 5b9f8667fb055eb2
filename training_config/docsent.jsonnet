// Baseline: the parser of sentences, given a document as one long string.
(import 'lib/document.libsonnet') + (import 'lib/paper.libsonnet')
