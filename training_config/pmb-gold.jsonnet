// The gold items alone, with nothing pretrained but WordNet.
(import 'lib/pmb.libsonnet') + { epochs:: 10 }
