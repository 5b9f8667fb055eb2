// The corpora alone, over a frozen RoBERTa.
(import 'lib/gmb.libsonnet') + (import '../../training_config/lib/roberta.libsonnet')
+ (import '../../training_config/lib/above-syntax.libsonnet') + (import '../../training_config/lib/averaged.libsonnet')
+ (import 'lib/high-rate.libsonnet') + {
  learning_rate:: 0.0025,
  epochs:: 8,
}
