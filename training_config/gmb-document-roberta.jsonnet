// The shipped model of documents, over a frozen RoBERTa.
(import 'lib/dialects.libsonnet') + (import 'lib/roberta.libsonnet') + { epochs:: 16 }
