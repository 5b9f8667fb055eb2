// The upper layers of RoBERTa learn through adapters. It goes after roberta.libsonnet.
{ transformer_embedder+:: { type: 'drts_adapted_transformer' } }
