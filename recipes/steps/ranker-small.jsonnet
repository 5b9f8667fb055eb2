// The ranker `small`, which also learns what ranker-roberta makes of unlabelled text.
(import '../../training_config/coreference-small.jsonnet') + (import 'lib/ranker.libsonnet') + {
  dataset_reader+: { teacher: 'runs/models/coreference/roberta.tar.gz' },
}
