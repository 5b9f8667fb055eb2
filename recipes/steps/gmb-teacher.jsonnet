// gmb-roberta-frozen with deep adapters and three decoders. It labels texts for all the shipped GMB models.
(import 'lib/gmb.libsonnet') + (import '../../training_config/lib/roberta.libsonnet')
+ (import '../../training_config/lib/above-syntax.libsonnet') + (import 'lib/teacher.libsonnet') + {
  base:: 'gmb-roberta-frozen',
  learning_rate:: 0.0012,
  model+: { stages: [super.stages[0] { members: $.members }] },
}
