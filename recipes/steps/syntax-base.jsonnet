// The small syntax network, on the treebanks alone.
(import '../../training_config/syntax.jsonnet') + (import 'lib/high-rate.libsonnet') + { epochs:: 8 }
