// Attention to words, and to sentences as the encoder's states at their boundaries.
(import 'docsent.jsonnet') + { model+: { sentence_encoder: { type: 'shallow' } } }
