// A ranker learns on the mentions of the parsers that have just been built, which have no ranker yet.
{
  dataset_reader+: {
    parsers: ['runs/unlinked/%s.tar.gz' % name for name in ['gmb-document', 'pmb-en', 'gmb-sentence']],
  },
}
