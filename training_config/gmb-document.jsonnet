// The shipped model of documents.
(import 'lib/dialects.libsonnet') + { epochs:: 26 }
