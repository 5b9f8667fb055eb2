// A parser of single sentences, trained on the sentence files.
local files = '$DRTS_DATA/gmb-sentences/';
(import 'parser.libsonnet') + {
  dataset_reader: $.reader { type: 'drts_trees' },
  train_data_path: {
    paths: [files + 'train.txt', files + 'extra.txt[:-100]'],
    without: [files + 'dev.txt', files + 'extra.txt[-100:]'],
  },
  validation_data_path: files + 'dev.txt[:400]',
  model+: { window: { sentences: 1 } },
}
