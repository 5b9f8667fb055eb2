// pmb-base, with what pmb-roberta-adapted has labelled in place of the silver and bronze items.
(import 'lib/pmb.libsonnet') + (import '../../training_config/lib/vectors.libsonnet') + (import 'lib/continued.libsonnet') + {
  base:: 'pmb-base',
  corpora+:: { gold+: ['runs/pmb/scenes.sbn', 'runs/pmb/by-roberta.jsonl'] },
  learning_rate:: 0.002,
  epochs:: 5,
}
