// The last of a model's two runs: it goes on from the weights and the vocabulary of `first_run`.
(import 'averaged.libsonnet') + {
  vocabulary: { type: 'from_files', directory: $.first_run + '/vocabulary' },
  model+: {
    initializer: {
      regexes: [['.*', { type: 'pretrained', weights_file_path: $.first_run + '/best.th' }]],
      prevent_regexes: ['adapters'],
    },
  },
}
