// The small syntax network, on the treebanks and on what syntax-roberta has labelled.
(import '../../training_config/syntax.jsonnet') + {
  corpora+:: ['runs/syntax/by-roberta.conllu'],
}
