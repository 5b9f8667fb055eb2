// From the paper's stages to the anchored decoder. Each step adds one idea to the step before.
local shipped = (import '../training_config/lib/anchored-corpora.libsonnet') + {
  epochs:: 100,
  // The slice that `drts experiment --patience` holds back.
  validation_data_path::: $.release + '[train][:40]',
  train_data_path: std.mapWithKey(function(_, own) own { without+: [$.validation_data_path] }, super.train_data_path),
};
local documents_only = {
  dataset_reader: $.validation_dataset_reader { parts: 'train', unit: $.unit },
  train_data_path: super.train_data_path.documents,
};
local stages(types) = {
  model+: { stages: std.mapWithIndex(function(n, stage) stage { type: types[n] }, super.stages) },
};
local pointing = stages(['skeleton', 'relations', 'pointer_variables']);
local start = shipped + documents_only + stages(['skeleton', 'relations', 'variables']) + {
  unit:: 'linked_sentence',
  character_dim:: 0,
  word_dropout:: 0,
  reader+:: { order: 'corpus' },
  model+: { joiner: { type: 'names' } },
};
local anchored = start + stages(['anchored_skeleton', 'token_relations', 'pointer_variables']);
local ordered = anchored { reader+:: { order: 'text' } };
local learnt = shipped + documents_only + { unit:: 'linked_sentence' };

[
  ['Sentence by sentence, links by names', start],
  ['Variables by pointing', start + pointing],
  ['Boxes and relations at tokens', anchored],
  ['Conditions in the order of the text', ordered],
  ['Characters, and word dropout', learnt { model+: { joiner: { type: 'names' } } }],
  ['Learnt links', learnt],
]
