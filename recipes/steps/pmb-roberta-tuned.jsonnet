// The weights of pmb-en-roberta: pmb-roberta-adapted, after a last run on the gold items alone.
(import 'pmb-roberta-adapted.jsonnet') + {
  base:: 'pmb-roberta-adapted',
  corpora+:: { gold: [super.gold[0]] },
  learning_rate:: 0.0004,
  epochs:: 2,
}
