// A parser of whole documents, trained on a release of the GMB: a zip or its unpacked folder.
(import 'parser.libsonnet') + {
  release:: '$DRTS_DATA/gmb-1.0.0.zip',
  batch_size:: 4,

  dataset_reader: $.reader { type: 'gmb', parts: 'train' },
  validation_dataset_reader: $.dataset_reader { parts: 'dev', unit: 'document' },
  train_data_path: $.release,
  validation_data_path: $.release,
  // A longer document is parsed in parts.
  model+: { window: { tokens: 1000 } },
  // A relation that cannot be copied and is seen once is, as a rule, a name of several words.
  vocabulary+: { min_count+: { relation_labels: 2 } },
}
