// The anchored decoder, for documents. The shipped model of this name is that of gmb-shipped.jsonnet.
(import 'lib/dialects.libsonnet') + { epochs:: 26 }
