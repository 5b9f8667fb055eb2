// Adds the silver (partly corrected) and bronze (a parser's) items. It goes after pmb.libsonnet.
{
  corpora+:: { silver: $.extra + 'en-silver.sbn', bronze: $.extra + 'en-bronze.sbn' },
  vocabulary+: { min_count+: { tokens: 5, lemmas: 5, word_features: 16, concept_feature_labels: 3, node_labels: 4 } },
}
