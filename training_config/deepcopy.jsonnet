// As deep.jsonnet, but each box is aligned to a sentence, and copies only from that sentence.
(import 'deep.jsonnet') + { model+: { alignment: { type: 'copy' } } }
