// The weights of gmb-document and gmb-sentence: gmb-small, after a last run on the corpora alone.
(import 'gmb-small.jsonnet') + (import 'lib/gmb-tuned.libsonnet') + { base:: 'gmb-small', learning_rate:: 0.001 }
