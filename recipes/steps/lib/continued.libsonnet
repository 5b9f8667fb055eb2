// Goes on from the weights and the vocabulary of the step `base`.
(import '../../../training_config/lib/averaged.libsonnet') + {
  local folder = 'runs/steps/' + $.base,
  lower_adapters:: 0,
  vocabulary: { type: 'from_files', directory: folder + '/vocabulary' },
  model+: {
    initializer: { regexes: [['.*', { type: 'continued', weights: folder + '/best.th', lower_adapters: $.lower_adapters }]] },
  },
}
