// With adapters, layer 8 is then the last that stays fixed, so the syntax network's pass of RoBERTa serves the parser too.
{ transformer_embedder+:: { layers: [8, 9, 10] } }
