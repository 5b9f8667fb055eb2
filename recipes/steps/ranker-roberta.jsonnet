// The ranker `roberta`.
(import '../../training_config/coreference-roberta.jsonnet') + (import 'lib/ranker.libsonnet')
