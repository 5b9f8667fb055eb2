// The anchored decoder for documents, in two processes. For GPUs, set `devices:: [0, 1]`.
(import 'anchored-document.jsonnet') + (import 'lib/distributed.libsonnet')
