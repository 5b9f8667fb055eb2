// pmb-en.jsonnet over RoBERTa, whose upper layers learn through adapters.
(import 'pmb-en.jsonnet') + (import 'lib/pmb-roberta.libsonnet') + (import 'lib/adapters.libsonnet') + {
  syntax:: 'roberta',
  epochs:: 6,
  model+: { coreference+: { pronoun_ranker: 'roberta' } },
}
