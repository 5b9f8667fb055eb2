// For a step that another goes on from: the learning rate stays high.
{ trainer+: { learning_rate_scheduler+: { end_learning_rate: $.learning_rate / 4 } } }
