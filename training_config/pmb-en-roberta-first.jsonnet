// What pmb-en-roberta goes on from: all the data, over a frozen RoBERTa.
(import 'lib/pmb.libsonnet') + (import 'lib/pmb-roberta.libsonnet') + (import 'lib/pmb-first.libsonnet') + { epochs:: 6 }
