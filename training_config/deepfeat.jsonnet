// Deep; each box learns its sentence, which is then a feature in every stage.
(import 'deep.jsonnet') + { model+: { alignment: { type: 'features' } } }
