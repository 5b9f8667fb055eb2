// The shipped small PMB model: pmb-en once more, at a lower rate.
(import 'pmb-en.jsonnet') + { first_run:: 'runs/pmb/last', learning_rate:: 0.001, epochs:: 3 }
