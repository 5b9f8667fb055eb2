"""A tree as nodes at its tokens, and back."""

import pytest
from allennlp.data import Vocabulary
from hypothesis import given
from hypothesis import strategies as st

from drts_allennlp import Document, read_tree, score, validate
from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.dataset_readers.slot_field import ROLE_LABELS, label_of, node_of
from drts_allennlp.grammar.slots import (
    Node,
    Role,
    SlotGraph,
    from_slot_graph,
    graph,
    nest_scopes,
    to_slot_graph,
)
from drts_allennlp.meaning import align_by_lemma
from drts_allennlp.meaning.grounding import anchor
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.stages.slots.rows import Inventory
from drts_allennlp.scoring import Score
from drts_allennlp.text import Lemmatizer, split
from tests.places import RELEASE, SENTENCES


def graph_of(document):
    tree = anchor(align_by_lemma(document.tree, document.lemmas), document.words)
    return to_slot_graph(tree, document.words)


def sentences(path):
    documents = (record.document(GOLD_FIRST) for record in read_records(path))
    return [sentence for document in documents for sentence in document.linked_sentences()]


@pytest.mark.parametrize("path", [SENTENCES, f"{RELEASE}[all]"], ids=["sentences", "release"])
def test_a_graph_and_its_labels_keep_the_tree(path):
    for document in sentences(path):
        slots, words = graph_of(document), (document.sentences, document.lemmas)
        assert score(from_slot_graph(slots), document.tree).exact.f1 == 1
        said = [node_of(label_of(node, *words), node.place, *words) for node in slots.nodes]
        assert [node[:3] for node in said] == [node[:3] for node in slots.nodes]


@pytest.mark.parametrize("name", ["gmb-sentences/dev.txt[:150]", "gmb-1.0.0.zip[dev][:30]"])
def test_real_trees_lose_next_to_nothing(name, data):
    pairs = ((from_slot_graph(graph_of(d)), d.tree) for d in sentences(data / name) if d.tree)
    assert sum((score(*pair) for pair in pairs), Score()).exact.f1 > 0.995


@pytest.mark.parametrize(
    ("text", "tree", "words"),
    [
        (
            "No dog barks, and each cat can't sleep",
            "IMP( DRS( dog( X1 ) ) DRS( NOT( DRS( bark( E1 ) ) ) ) ) "
            "IMP( DRS( cat( X2 ) ) DRS( NOT( DRS( POS( DRS( sleep( E2 ) ) ) ) ) ) )",
            "IMP:No NOT:No IMP:each POS:ca NOT:n't",
        ),
        (
            "Neither Ann nor Max sang",
            "NOT( DRS( sing( E1 ) OR( DRS( ann( X1 ) ) DRS( max( X1 ) ) ) ) )",
            "NOT:Neither OR:nor",
        ),
        (
            "Other dogs did not bark",
            "dog( X1 ) dog( X2 ) NOT( DRS( EQ( X1 X2 ) ) ) NOT( DRS( bark( E1 ) ) )",
            "NOT:Other NOT:not",
        ),
        (
            "Ann said Max will sing or dance",
            "say( E1 ) TOPIC( E1 P1 ) "
            "P1( DRS( NEC( DRS( OR( DRS( sing( E2 ) ) DRS( dance( E3 ) ) ) ) ) ) )",
            "proposition:said NEC:will OR:or",
        ),
    ],
)
def test_a_scope_stands_at_the_word_that_brings_it(text, tree, words):
    document = Lemmatizer()(split(Document(text=text, tree=read_tree(f"DRS( {tree} )"))))
    scopes = [node for node in graph_of(document).nodes[1:] if node.kind in graph.BOX_COUNTS]
    assert [f"{n.kind}:{document.sentences[0][n.place[1]]}" for n in scopes] == words.split()


NODES = [
    *(Node(None, kind) for kind in ("NOT", "IMP", graph.PROPOSITION_SCOPE, "X")),
    *(Node(None, sort, ("owl",)) for sort in "XEP"),
    Node(None, "X", ("CARD", "CARD_NUMBER")),
    Node(None, graph.SEGMENTS, ("as",)),
]


@given(st.lists(st.sampled_from(NODES), max_size=10), st.randoms(use_true_random=False))
def test_any_choices_give_a_well_formed_tree_with_every_concept(drawn, random):
    nodes = [Node(None, graph.ROOT), *drawn]
    boxes = graph.boxes_of(nodes)
    scopes = [n for n in range(1, len(nodes)) if nodes[n].kind in graph.BOX_COUNTS]
    nested = nest_scopes(nodes, {n: random.sample(boxes, len(boxes)) for n in scopes})
    closed = {box for n, box in nested.items() if nodes[n].kind == graph.SEGMENTS}
    free = [box for box in boxes if box not in closed]
    lasts = {graph.SORTS[node.kind]: n for n, node in enumerate(nodes) if node.kind in graph.SORTS}
    referents = [
        random.choice([n, lasts.get(graph.SORTS.get(node.kind), n)]) for n, node in enumerate(nodes)
    ]
    roles = [
        Role("Agent", *random.choices(list(lasts.values()), k=2), random.choice(free))
        for _ in lasts
    ]
    homes = [nested.get(n, random.choice(free)) for n in range(len(nodes))]
    tree = from_slot_graph(SlotGraph(nodes, homes, referents, roles))
    assert validate(tree) == []
    said = {atom.relation for box in tree.boxes() for atom in box.atoms}
    assert said >= {node.names[0] for node in nodes if node.names and node.kind in graph.SORTS}


def test_a_role_is_in_lower_case_just_if_the_sentence_has_its_word():
    vocab = Vocabulary()
    vocab.add_tokens_to_namespace(["OF", "AGENT", "of", "in"], ROLE_LABELS)
    inventory = Inventory(vocab)
    sentences = [(("oil", "price"),), (("oil", "agent", "of", "Oslo"),)]
    names = [inventory.role_names(Passage(0, words, words)) for words in sentences]
    assert names == [["OF", "AGENT", "OF", "in"], ["of", "AGENT", "of", "in"]]
    assert inventory.pools == [0, 1, 0, 3]


@pytest.mark.parametrize("is_described", [False, True])
def test_an_empty_proposition_keeps_its_role_only_if_it_has_a_concept(is_described):
    scope = Node((0, 0), graph.PROPOSITION_SCOPE)
    nodes = [Node(None, graph.ROOT), Node((0, 0), "E", ("ask",)), scope]
    nodes += [Node((0, 1), "P", ("manner",))] * is_described
    last = len(nodes) - 1
    slots = SlotGraph(nodes, [0] * len(nodes), [0, 1, last, last], [Role("Theme", 1, last, 0)])
    relations = {atom.relation for atom in from_slot_graph(slots).atoms}
    assert relations == ({"ask", "Theme", "manner"} if is_described else {"ask"})
