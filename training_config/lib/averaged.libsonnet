// Validates and keeps a moving average of the weights, in place of the latest ones.
{ trainer+: { moving_average: { type: 'exponential', decay: 0.997 } } }
