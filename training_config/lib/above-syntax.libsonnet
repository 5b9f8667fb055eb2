// Keeps layers 1 to 8 free of adapters, so the parser can reuse the RoBERTa states that the
// syntax network has computed.
{ transformer_embedder+:: { layers: [8, 9, 10] } }
