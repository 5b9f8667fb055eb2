// The design of the shipped gmb-document, in one run on the two corpora. `make model-gmb-document` builds the model itself.
(import 'lib/gmb.libsonnet') + {
  syntax:: 'small',
  epochs:: 20,
  model+: {
    stages: [super.stages[0] { links_pronouns: false }],
    coreference: { ranker: 'small' },
    discourse: { names: $.dialect },
  },
}
