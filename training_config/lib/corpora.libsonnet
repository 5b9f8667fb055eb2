// One model learns the sentence files and GMB 1.0.0. Each token is tagged with its dialect, and
// the validation reader, which the predictor also uses, sets the dialect of the output.
local files = '$DRTS_DATA/gmb-sentences/';
{
  dialect:: 'documents',
  token_indexers+:: { dialect: { type: 'single_id', namespace: 'dialects', feature_name: 'tag_' } },
  local sentences = $.reader { type: 'drts_trees', dialect: 'sentences' },
  local documents = $.reader { type: 'gmb', dialect: 'documents' },

  dataset_reader: {
    type: 'drts_dialects',
    default: $.dialect,
    readers: { sentences: sentences, documents: documents { unit: 'linked_sentence' } },
  },
  validation_dataset_reader: documents { parts: 'dev', dialect: $.dialect },

  // The corpora share texts, so the evaluation data of each is left out of both.
  local measured = [$.release + '[dev]', files + 'dev.txt', files + 'extra.txt[-100:]'],
  train_data_path: {
    sentences: { paths: [files + 'train.txt', files + 'extra.txt[:-100]'], without: measured },
    documents: { paths: $.release + '[train]', without: measured },
  },
  // The last epoch is kept, so the dev data chooses nothing.
  validation_data_path:: null,

  model+: {
    embedder+: {
      token_embedders+: { dialect: { type: 'embedding', embedding_dim: 32, vocab_namespace: 'dialects' } },
    },
  },
}
