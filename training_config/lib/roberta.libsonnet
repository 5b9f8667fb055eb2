// Adds the features of a frozen RoBERTa, whose weights stay out of the archive.
{
  transformer:: 'FacebookAI/roberta-base',
  transformer_embedder:: {
    type: 'drts_frozen_transformer',
    model_name: $.transformer,
    layers: [5, 6, 7, 8],
    bfloat16_training: $.bfloat16,
  },
  token_indexers+:: {
    transformer: {
      type: 'pretrained_transformer_mismatched',
      model_name: $.transformer,
      tokenizer_kwargs: { add_prefix_space: true },
    },
  },
  model+: { embedder+: { token_embedders+: { transformer: $.transformer_embedder } } },
}
