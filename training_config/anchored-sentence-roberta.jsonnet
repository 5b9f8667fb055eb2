// The weights of anchored-document-roberta.jsonnet, in the dialect of the sentence files.
(import 'anchored-document-roberta.jsonnet') + { dialect:: 'sentences' }
