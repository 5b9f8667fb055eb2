// The weights of anchored-document.jsonnet, in the dialect of the sentence files.
(import 'anchored-document.jsonnet') + { dialect:: 'sentences' }
