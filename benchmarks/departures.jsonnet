// Short runs of the paper's systems as they are here, and with one departure from the paper undone.
local small = (import '../training_config/lib/small.libsonnet') + { epochs:: 3, validation_data_path:: null };
local parser = (import '../training_config/sentence.jsonnet') + small + {
  train_data_path+: { paths: super.paths[:1] },
};
local deepcopy = (import '../training_config/deepcopy.jsonnet') + small + {
  train_data_path: { paths: $.release, without: $.release + '[dev]' },
};
local stage(number, type) = {
  model+: { stages: std.mapWithIndex(function(n, own) if n == number then own { type: type } else own, super.stages) },
};

{
  parser: parser,
  'other-seed': parser { random_seed: 1, numpy_seed: 1, pytorch_seed: 1 },
  'copy-scores': parser + stage(1, 'printed_copy_scores'),
  vectors: parser + (import '../training_config/lib/vectors.libsonnet'),
  labels: parser + stage(0, 'printed_labels'),
  'no-batches': parser { batch_size:: 1, learning_rate:: 0.001 },
  deepcopy: deepcopy,
  'alignment-loss': deepcopy + stage(0, 'printed_alignment_loss'),
}
