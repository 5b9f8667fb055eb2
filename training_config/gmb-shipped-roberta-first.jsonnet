// What gmb-shipped-roberta goes on from: a long run over a frozen RoBERTa.
(import 'gmb-slots-roberta-first.jsonnet') + {
  encoder_layers:: 2,
  epochs:: 16,
  trainer+: { learning_rate_scheduler+: { end_learning_rate: $.learning_rate / 5 } },
}
