// The weights of both GMB models with RoBERTa: gmb-roberta-adapted, after a last run on the corpora alone.
(import 'gmb-roberta-adapted.jsonnet') + (import 'lib/gmb-tuned.libsonnet') + { base:: 'gmb-roberta-adapted', learning_rate:: 0.0007 }
