"""Whatever a ranker says, chains keep the theory's constraints, and joining loses nothing."""

from functools import cache
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drts_allennlp import Document, Parse, Parser, read_sbn, validate
from drts_allennlp.coreference.chains import Chains
from drts_allennlp.coreference.excerpts import excerpts, is_anaphor
from drts_allennlp.coreference.mentions import Mention
from drts_allennlp.coreference.referring import Agreement, Form
from drts_allennlp.coreference.resolution import Unlinked, with_links
from drts_allennlp.corpora import read_records
from drts_allennlp.english.connectives import connective_sense
from drts_allennlp.meaning import Atom
from drts_allennlp.meaning.accessibility import inaccessible_referents
from drts_allennlp.meaning.sbn import to_tree

MODELS = ["gmb-document", "gmb-sentence", "pmb-en"]
SENTENCES = [
    "A man met a woman.",
    "He thanked him.",
    "She blamed herself.",
    "Ann Lee saw Ann Wood.",
    "The 25 sailors left.",
    "The 30 sailors stayed.",
    "Tom doesn't own a goat.",
    "Every monk who has a goat feeds it.",
    "They sold it.",
    "All monks like their goats.",
    "Ann Lee doesn't like goats.",
    "The woman did not call the doctor.",
    "Her brother lost his hat.",
]
APART = [{"25", "30"}, {"Ann Lee", "Ann Wood"}, {"man", "woman"}, {"man", "She"}, {"He", "woman"}]
APART += [{"sailors", "He"}, {"sailors", "it"}]


@cache
def load(name, **overrides):
    return Parser.load(name, overrides={f"model.{key}": value for key, value in overrides.items()})


@cache
def unlinked(name, text):
    return load(name, coreference=None)(text).document


def resolved(name, text, wish):
    """The parse if each anaphor ranks every other mention as ``wish`` says."""
    parsed = unlinked(name, text)
    before = Unlinked.of(parsed)
    chains = Chains(before.tree, before.sentences, before.mentions)
    chains.link_repeats()
    chains.link_ranked(
        {
            anaphor: {None: 1e-9}
            | {m: wish(m, before) for m in before.mentions if m is not anaphor}
            for anaphor in filter(is_anaphor, before.mentions)
        }
    )
    return before, *with_links(parsed, before, chains)


def words(mention, before):
    return " ".join(before.sentences[mention.sentence][mention.tokens.start : mention.tokens.stop])


def chained(name, text, favourite):
    before, _, chains = resolved(
        name, text, lambda m, before: 1.0 if words(m, before) == favourite else 0
    )
    return [[words(mention, before) for mention in chain] for chain in chains]


def conditions(tree):
    atoms = (c for c in tree.conditions() if isinstance(c, Atom))
    return {(atom.relation, len(atom.arguments)) for atom in atoms}


@pytest.mark.parametrize("name", MODELS)
@given(
    st.lists(st.sampled_from(SENTENCES), min_size=2, max_size=4),
    st.randoms(note_method_calls=False, use_true_random=False),
)
def test_any_ranking_keeps_the_constraints(name, sentences, random):
    before, document, chains = resolved(name, " ".join(sentences), lambda *_: random.random())
    for chain in chains:
        said = {words(m, before) for m in chain} | {str(m.quantity) for m in chain}
        assert not any(pair <= said for pair in APART)
        for one, other in combinations(chain, 2):
            assert {words(one, before), words(other, before)} != {
                "He",
                "him",
            } or one.sentence != other.sentence
    assert (inaccessible_referents(document.tree), validate(document.tree)) == (set(), [])
    if document.sbn:
        assert to_tree(read_sbn(str(document.sbn))) == document.tree
    else:
        assert conditions(document.tree) >= conditions(before.tree)


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize(
    ("text", "favourite", "chains"),
    [
        ("Tom doesn't own a goat. It is old.", "goat", []),
        ("Tom didn't feed the goat. It is old.", "goat", [["goat", "It"]]),
        ("Every monk has a goat. It is old.", "goat", []),
        ("Every monk who has a goat feeds it.", "goat", [["goat", "it"]]),
        ("Every pupil has a goat. They are glad.", "pupil", [["pupil", "They"]]),
        ("Every monk has a goat. He is old.", "monk", []),
        ("All the monks sang. They were glad.", "monks", [["monks", "They"]]),
        ("No monks sang. They were glad.", "monks", []),
        ("Tom doesn't like goats. They stink.", "goats", [["goats", "They"]]),
        ("Tom doesn't own any goats. They stink.", "goats", []),
        ("Tom pushed him.", "Tom", []),
        ("Bob fell. Tom hurt himself.", "Bob", [["Tom", "himself"]]),
        ("The 25 sailors left. The 30 sailors stayed.", "sailors", []),
        ("The 25 sailors left. The sailors slept.", "sailors", [["sailors", "sailors"]]),
        ("The team won. They sang.", "team", [["team", "They"]]),
        ("The stone fell. They sang.", "stone", []),
        ("Tom bought a lamp last week. It broke.", "week", []),
        ("A school teacher left. He slept.", "school", []),
        ("A tree fell. A branch of it broke.", "branch", []),
        ("Africa is large. South Africa is rich.", "Africa", []),
    ],
)
def test_a_wish_is_granted_only_where_the_theory_allows(name, text, favourite, chains):
    assert chained(name, text, favourite) == chains


@pytest.mark.parametrize("name", MODELS)
def test_a_pronoun_for_a_kind_leaves_its_noun_under_the_negation(name):
    text = "Tom doesn't like goats. They stink."
    before, document, _ = resolved(name, text, lambda m, before: float(words(m, before) == "goats"))
    assert str(document.tree) == str(before.tree)


@pytest.mark.parametrize("name", MODELS)
def test_an_event_has_the_antecedent_that_only_a_chain_has(name):
    *_, event = load(name)("All the monks sang. Then they slept.").events()
    assert [role["refers_to"] for role in event["roles"].values() if "refers_to" in role] == [
        "monks"
    ]


@pytest.mark.parametrize("name", MODELS[:2])
@pytest.mark.parametrize("modifier", ["Israeli", "U.S.", "Boston"])
def test_two_nouns_stay_apart_though_one_name_modifies_both(name, modifier):
    parse = load(name)(f"The {modifier} patrol left. The {modifier} town slept.")
    referents = {clause.relation: clause.arguments for clause in parse.clauses}
    assert referents["patrol"] != referents["town"]


@pytest.mark.parametrize("name", MODELS)
def test_a_real_document_has_all_that_its_sentences_have(name, data):
    documents = [r.document() for r in read_records(data / "gmb-1.0.0.zip[dev][:40]")]
    parser = load(name)

    def said(parse, is_part=True):
        # A chain's gender corrects the concept that a PMB model has guessed for a name.
        named = {c.arguments[:1] for c in parse.clauses if c.relation == "Name" and is_part}
        unary = (c for c in parse.clauses if len(c.arguments) == 1 and c.arguments not in named)
        concepts = {c.relation for c in unary if c.relation[0].islower()}
        return concepts, {span.value for span in parse.spans().values() if span}

    for whole, document in zip(parser.pipe(documents), documents, strict=True):
        assert inaccessible_referents(whole.tree) == set()
        concepts, values = said(whole, is_part=False)
        apart = Document(document.sentences, document.lemmas)
        for own_concepts, own_values in map(
            said, load(name, coreference=None).pipe(apart.by_sentence())
        ):
            assert own_values <= values
            assert own_concepts <= concepts


@given(st.lists(st.integers(1, 90), min_size=1, max_size=25), st.integers(1, 40))
def test_each_anaphor_is_asked_once_with_its_nearest_candidate(lengths, step):
    sentences = tuple(("it",) * length for length in lengths)
    places = [(n, t) for n, length in enumerate(lengths) for t in range(length)][::step]
    mentions = [Mention(n, range(t, t + 1), Form.PRONOUN, Agreement.NEUTER) for n, t in places]
    cut = list(excerpts(sentences, mentions, is_anaphor))
    asked = [(e.mentions[q.candidates[0]], e.mentions[q.anaphor]) for e in cut for q in e.questions]
    assert asked == list(zip(mentions, mentions[1:], strict=False))  # noqa: RUF007
    assert sum(len(excerpt.words) for excerpt in cut) <= 3 * sum(lengths)


@pytest.mark.parametrize(
    ("sentence", "sense"),
    [
        ("But the ferry left", "contrast"),
        ("The ferry , however , left", "contrast"),
        ("However hard we row , we drift", None),
        ("As a result , the ferry left", "result"),
        ("As a result of fog , the ferry left", None),
        ("So far nobody has left", None),
        ("That is because the tide turned", "reason"),
        ("Because the tide turned , we left", None),
        ("Then the ferry left", "later"),
        ("Two days later , the ferry left", "later"),
        ("If it rains , we then leave", None),
    ],
)
def test_a_connective_ties_its_sentence_to_the_one_before(sentence, sense):
    assert connective_sense(sentence.split()) == sense


@pytest.mark.parametrize(
    ("name", "relations"),
    [
        ("gmb-document", ["CONTRAST", "SO", "BEFORE"]),
        ("gmb-sentence", ["CONTRAST", "so", "before"]),
        ("pmb-en", ["CONTRAST", "RESULT"]),
    ],
)
def test_a_connective_names_the_relation(name, relations):
    tree = load(name)(
        "Fog came. However, we sailed. So we got lost. Then we slept. We snored."
    ).tree
    said = {}
    for box in (box for box in tree.boxes() if box.kind == "SDRS"):
        sentences = {scope.label: scope.boxes[0].sentence for scope in box.scopes}
        said |= {a.relation: tuple(map(sentences.get, a.arguments)) for a in box.atoms}
    assert [said[relation] for relation in relations] == [(0, 1), (1, 2), (2, 3)][: len(relations)]
    assert said.keys() <= {*relations, "CONTINUATION", "PRESUPPOSITION"}


def test_chains_are_stored_and_follow_a_sentence_that_is_left_out():
    text = "Word " * 500 + "ends. A man came. He sat down."
    parse = Parser.load(skip_long=True, n_best=2)(text)
    assert {box.sentence for box in parse.alternatives[0].tree.boxes()} <= {None, 1, 2}
    assert [[(s.sentence, text[slice(*s.characters)]) for s in c] for c in parse.chains] == [
        [(1, "man"), (2, "He")]
    ]
    assert Parse.from_json(parse.to_json()).chains == parse.chains


def test_a_ranker_is_trained_and_serves_a_parser(tmp_path):
    from allennlp.commands.train import train_model_from_file

    load("gmb-document")
    train_model_from_file("training_config/coreference-tiny.jsonnet", tmp_path)
    parser = Parser.load(overrides={"model.coreference.ranker": str(tmp_path / "model.tar.gz")})
    texts = [
        "Nadia Holt wrote to Greta. She asked for a map.",
        "Otto paid Emil because he had mended the net.",
    ]
    chains = [[span.words for span in parse.chains[0]] for parse in parser.pipe(texts)]
    assert chains == [["Nadia Holt", "She"], ["Emil", "he"]]
