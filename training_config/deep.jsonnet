// Attention to words, and to a BiLSTM over the shallow sentences.
(import 'lib/document.libsonnet') + { model+: { sentence_encoder: { type: 'deep' } } }
