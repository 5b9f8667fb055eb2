// The weights of gmb-document-roberta.jsonnet, in the dialect of the sentence files.
(import 'gmb-document-roberta.jsonnet') + { dialect:: 'sentences' }
