// Goes on from the weights and the vocabulary of the run in the folder `earlier_run`.
{
  vocabulary: { type: 'from_files', directory: $.earlier_run + '/vocabulary' },
  datasets_for_vocab_creation: [],
  model+: {
    initializer: {
      regexes: [['.*', { type: 'pretrained', weights_file_path: $.earlier_run + '/best.th' }]],
      prevent_regexes: ['adapters'],
    },
  },
}
