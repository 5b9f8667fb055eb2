// The small syntax network, on the treebanks alone. The parsers learn with it.
(import '../../training_config/syntax.jsonnet') + (import 'lib/high-rate.libsonnet') + { epochs:: 8 }
