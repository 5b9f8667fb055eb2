// Attention to words, and to sentences as the encoder's states at their boundaries.
(import 'lib/document.libsonnet') + { model+: { sentence_encoder: { type: 'shallow' } } }
