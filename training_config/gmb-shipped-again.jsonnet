// gmb-document and gmb-sentence: gmb-shipped once more, with what gmb-shipped-roberta-first makes of further news.
(import 'gmb-shipped.jsonnet') + {
  first_run:: 'runs/gmb/last',
  taught:: ['runs/gmb/taught-again'],
  dropout:: 0.15,
  learning_rate:: 0.0012,
  epochs:: 3,
}
