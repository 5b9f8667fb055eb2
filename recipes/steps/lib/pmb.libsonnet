// The PMB's gold, and the items that recipes/rule_made_items.py makes of it.
(import '../../../training_config/lib/pmb.libsonnet') + (import 'syntax.libsonnet') + {
  corpora+:: { gold: [super.gold, 'runs/pmb/rule-made.sbn'] },
}
