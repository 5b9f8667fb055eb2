// The last of a PMB model's two runs: it goes on from `first_run`, without silver and bronze items.
(import 'averaged.libsonnet') + {
  corpora+:: { gold: [super.gold, $.rule_made] },
  vocabulary: { type: 'from_files', directory: $.first_run + '/vocabulary' },
  model+: {
    initializer: {
      regexes: [['.*', { type: 'pretrained', weights_file_path: $.first_run + '/best.th' }]],
      prevent_regexes: ['adapters'],
    },
  },
}
