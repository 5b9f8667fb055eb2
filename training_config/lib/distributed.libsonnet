// Trains in several processes with torch's DDP. It goes after a config, and -1 is a CPU.
{
  devices:: [-1, -1],
  distributed: { cuda_devices: $.devices },
  local reader = if 'validation_dataset_reader' in super then super.validation_dataset_reader else $.dataset_reader,
  validation_dataset_reader: reader { sharded: false },
}
