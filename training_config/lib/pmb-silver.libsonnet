// Adds the PMB's silver items, which are partly corrected, and its bronze ones, which are a parser's.
{
  corpora+:: { silver: $.extra + 'en-silver.sbn', bronze: $.extra + 'en-bronze.sbn' },
  vocabulary+: { min_count+: { tokens: 5, lemmas: 5, word_features: 16, concept_feature_labels: 3, node_labels: 4 } },
}
