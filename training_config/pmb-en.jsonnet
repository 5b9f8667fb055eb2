// What pmb-en-again goes on from. It also learns what the model over RoBERTa makes of other texts.
(import 'lib/pmb.libsonnet') + (import 'lib/vectors.libsonnet') + (import 'lib/pmb-last.libsonnet') + {
  first_run:: 'runs/pmb/first',
  taught:: ['runs/pmb/taught.jsonl'],
  corpora+:: { gold+: ['runs/pmb/scenes.sbn'] + $.taught },
  learning_rate:: 0.002,
  epochs:: 5,
}
