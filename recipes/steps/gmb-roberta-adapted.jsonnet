// The weights of gmb-document-roberta and gmb-sentence-roberta.
(import 'lib/gmb.libsonnet') + (import '../../training_config/lib/roberta.libsonnet')
+ (import '../../training_config/lib/adapters.libsonnet') + (import 'lib/continued.libsonnet') + {
  base:: 'gmb-roberta-frozen',
  learning_rate:: 0.001,
  epochs:: 3,
}
