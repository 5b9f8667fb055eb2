// The weights of pmb-en: pmb-distilled at a lower rate. The last epoch is kept.
(import 'pmb-distilled.jsonnet') + {
  base:: 'pmb-distilled',
  learning_rate:: 0.001,
  epochs:: 3,
  validation_data_path:: null,
}
