// pmb-roberta-frozen with deep adapters and three decoders. It labels texts for both shipped PMB models.
(import 'lib/pmb.libsonnet') + (import '../../training_config/lib/pmb-roberta.libsonnet') + (import 'lib/teacher.libsonnet') + {
  base:: 'pmb-roberta-frozen',
  syntax:: 'small',
  corpora+:: { silver: $.extra + 'en-silver.sbn' },
  learning_rate:: 0.0008,
  model+: { decoder+: { members: $.members } },
}
