// Goes on from the weights and the vocabulary of the step `base`.
(import '../../../training_config/lib/averaged.libsonnet') + {
  local folder = 'runs/steps/' + $.base,
  vocabulary: { type: 'from_files', directory: folder + '/vocabulary' },
  model+: {
    initializer: {
      regexes: [['.*', { type: 'pretrained', weights_file_path: folder + '/best.th' }]],
      prevent_regexes: ['adapters'],
    },
  },
}
