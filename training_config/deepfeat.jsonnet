// As deep.jsonnet, but each box is aligned to a sentence, which is a feature in every stage.
(import 'deep.jsonnet') + { model+: { alignment: { type: 'features' } } }
