// The weights of gmb-document.jsonnet, speaking the dialect of the sentence files.
(import 'gmb-document.jsonnet') + { dialect:: 'sentences' }
