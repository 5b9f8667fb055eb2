// gmb-base with a frozen RoBERTa in place of its word vectors. It labels news for gmb-small.
(import 'lib/gmb.libsonnet') + (import '../../training_config/lib/roberta.libsonnet')
+ (import 'lib/continued.libsonnet') + (import 'lib/high-rate.libsonnet') + {
  base:: 'gmb-base-without-vectors',  // from recipes/start_over_roberta.py
  learning_rate:: 0.002,
  epochs:: 5,
}
