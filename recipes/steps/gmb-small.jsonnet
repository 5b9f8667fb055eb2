// The weights of gmb-document and gmb-sentence: gmb-base, with what gmb-roberta-frozen has labelled.
(import 'gmb-base.jsonnet') + {
  base:: 'gmb-base',
  labelled:: ['runs/gmb/by-roberta'],
  dropout:: 0.15,
  learning_rate:: 0.0012,
  epochs:: 3,
}
