// gmb-roberta-frozen with adapters, and with what gmb-teacher has labelled.
(import 'lib/gmb.libsonnet') + (import '../../training_config/lib/roberta.libsonnet')
+ (import '../../training_config/lib/above-syntax.libsonnet') + (import '../../training_config/lib/adapters.libsonnet')
+ (import 'lib/continued.libsonnet') + {
  base:: 'gmb-roberta-frozen',
  network:: 'roberta',
  labelled:: ['runs/gmb/treebank', 'runs/gmb/news'],
  learning_rate:: 0.0012,
  dropout:: 0.15,
  epochs:: 4,
}
