// As gmb-2.2.0, but RoBERTa learns too, and goes into the archive. It wants a GPU.
(import 'gmb-2.2.0.jsonnet') + {
  transformer_window:: 512,
  local pieces = { max_length: $.transformer_window },
  token_indexers+:: { transformer+: pieces },
  transformer_embedder:: pieces {
    type: 'pretrained_transformer_mismatched',
    model_name: $.transformer,
    tokenizer_kwargs: { add_prefix_space: true },
  },
  trainer+: {
    optimizer+: {
      type: 'adamw',
      weight_decay: 0,
      parameter_groups: [[['token_embedder_transformer'], { lr: 2e-5 }]],
    },
    learning_rate_scheduler+: { warmup_steps: 500, end_learning_rate: 0 },
  },
}
