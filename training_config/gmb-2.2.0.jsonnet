// The anchored decoder, at sizes for all of GMB 2.2.0, over a frozen RoBERTa.
(import 'lib/gmb-2.2.0.libsonnet') + (import 'lib/roberta.libsonnet')
