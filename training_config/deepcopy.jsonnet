// Deep; each box learns its sentence, and copies only from there.
(import 'deep.jsonnet') + { model+: { alignment: { type: 'copy' } } }
