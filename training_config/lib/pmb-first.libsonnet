// The first of a PMB model's two runs: on all the data, with a learning rate that stays high.
// Silver items are partly corrected, and bronze ones are a parser's.
{
  corpora+:: {
    gold: [super.gold, $.rule_made],
    silver: $.extra + 'en-silver.sbn',
    bronze: $.extra + 'en-bronze.sbn',
  },
  vocabulary+: { min_count+: { tokens: 5, lemmas: 5, word_features: 16, concept_feature_labels: 3, node_labels: 4 } },
  trainer+: { learning_rate_scheduler+: { end_learning_rate: $.learning_rate / 4 } },
}
