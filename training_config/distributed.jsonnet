// The anchored decoder for documents, in two processes. For GPUs, set `devices:: [0, 1]`.
(import 'gmb-document.jsonnet') + (import 'lib/distributed.libsonnet')
