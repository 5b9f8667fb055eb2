// The design of gmb-document and gmb-sentence, on the two corpora alone.
(import 'lib/document.libsonnet') + (import 'lib/slots.libsonnet') + (import 'lib/corpora.libsonnet') + { epochs:: 20 }
