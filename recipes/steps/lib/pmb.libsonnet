// The PMB's gold, as a list that a step can add model-labelled files to.
(import '../../../training_config/lib/pmb.libsonnet') + (import 'syntax.libsonnet') + { corpora+:: { gold: [super.gold] } }
