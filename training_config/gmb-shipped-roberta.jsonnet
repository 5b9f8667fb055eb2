// gmb-document-roberta and gmb-sentence-roberta, whose upper layers of RoBERTa now learn through adapters.
(import 'gmb-slots-roberta.jsonnet') + {
  first_run:: 'runs/gmb/long-roberta-first',
  encoder_layers:: 2,
  learning_rate:: 0.0007,
}
