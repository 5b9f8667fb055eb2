// The parser of sentences of Liu, Cohen and Lapata (2019), at the paper's sizes.
(import 'lib/sentence.libsonnet') + (import 'lib/paper.libsonnet')
