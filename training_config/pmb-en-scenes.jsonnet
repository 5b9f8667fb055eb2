// The shipped small PMB model: a short third run, without the model-labelled sentences.
(import 'pmb-en.jsonnet') + { first_run:: 'runs/pmb/last', taught:: [], learning_rate:: 0.0006, epochs:: 2 }
