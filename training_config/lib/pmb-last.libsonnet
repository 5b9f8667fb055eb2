// The last of a PMB model's two runs has no silver and bronze items.
(import 'last-run.libsonnet') + { corpora+:: { gold: [super.gold, $.rule_made] } }
