// Layers 3 to 10 of RoBERTa learn through adapters. It goes after roberta.libsonnet. It is slower to train
// than adapters.libsonnet, and to parse: the syntax network's pass of RoBERTa no longer serves the parser.
(import 'adapters.libsonnet') + { transformer_embedder+:: { fixed_layers: 2 } }
