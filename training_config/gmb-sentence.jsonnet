// The weights of gmb-document.jsonnet, in the dialect of the sentence files.
(import 'gmb-document.jsonnet') + { dialect:: 'sentences' }
