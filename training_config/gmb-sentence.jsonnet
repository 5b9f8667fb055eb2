// The shipped model of sentences: the weights of gmb-document, speaking the other dialect.
(import 'gmb-document.jsonnet') + { dialect:: 'sentences' }
