// Corrects the GMB's negations, and adds model-labelled trees in both dialects.
(import '../../../training_config/lib/gmb.libsonnet') + (import 'syntax.libsonnet') + {
  // Folders of what another model has parsed.
  labelled:: [],
  local pmb = ['pmb-5.1.0/split/en/dev/standard.sbn', 'pmb-5.1.0/split/en/test/standard.sbn', 'pmb-5.1.0/split/en/test/long.sbn', 'pmb-extra/from-sick.sbn'],
  local readers = super.dataset_reader.readers,
  local without = super.train_data_path.sentences.without + ['$DRTS_DATA/' + path for path in pmb],
  local dialects = ['sentences', 'documents'],
  local extended = if $.labelled == [] then [] else dialects,

  dataset_reader+: {
    readers: { [name]: readers[name] { corrected: true } for name in dialects }
             + { ['more_' + name]: readers.sentences { dialect: name, corrected: true, strict: false } for name in extended },
  },
  train_data_path+: { [name]+: { without: without } for name in dialects } + {
    ['more_' + name]: { paths: [folder + '/' + name + '.jsonl' for folder in $.labelled], without: without }
    for name in extended
  },
  // Batches of equal work, so that the many short texts weigh no more than their words.
  batch_tokens:: 1400,
  data_loader: { batch_sampler: { type: 'max_tokens_sampler', max_tokens: $.batch_tokens, sorting_keys: ['document'], padding_noise: 0.1 } },
}
