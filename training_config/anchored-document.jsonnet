// The anchored decoder, for documents.
(import 'lib/anchored-corpora.libsonnet') + { epochs:: 26 }
