// Attention to words, and to a BiLSTM over the shallow sentences.
(import 'docsent.jsonnet') + { model+: { sentence_encoder: { type: 'deep' } } }
