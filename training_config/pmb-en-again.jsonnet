// The shipped small PMB model: pmb-en once more, at a lower rate. The last epoch is kept.
(import 'pmb-en.jsonnet') + {
  first_run:: 'runs/pmb/last',
  learning_rate:: 0.001,
  epochs:: 3,
  validation_data_path:: null,
}
