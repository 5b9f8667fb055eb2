// The small syntax network, on the treebanks alone.
(import 'lib/syntax.libsonnet') + (import 'lib/vectors.libsonnet')
