// gmb-document.jsonnet over RoBERTa, whose upper layers learn through adapters.
(import 'gmb-document.jsonnet') + (import 'lib/roberta.libsonnet') + (import 'lib/above-syntax.libsonnet')
+ (import 'lib/adapters.libsonnet') + {
  syntax:: 'roberta',
  learning_rate:: 0.002,
  epochs:: 8,
  model+: { coreference+: { pronoun_ranker: 'roberta' } },
}
