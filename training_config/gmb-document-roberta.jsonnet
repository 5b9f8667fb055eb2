// gmb-document.jsonnet over RoBERTa, whose upper layers learn through adapters.
(import 'gmb-document.jsonnet') + (import 'lib/roberta.libsonnet') + (import 'lib/adapters.libsonnet') + {
  learning_rate:: 0.002,
  epochs:: 8,
  model+: { syntax+: { network: 'roberta' }, coreference+: { pronoun_ranker: 'roberta' } },
}
