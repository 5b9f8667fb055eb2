"""Sentences with a syntax that is written by hand, or drawn at random."""

from hypothesis import strategies as st

from drts_allennlp import Document
from drts_allennlp.corpora.syntax import Arc, Syntax
from drts_allennlp.corpora.treebank_clauses import ADVERBIALS
from drts_allennlp.english.lists import words

TAGS = {"aux": "AUX", "cop": "AUX", "det": "DET", "cc": "CCONJ", "punct": "PUNCT"}
TAGS |= {"case": "ADP", "mark": "SCONJ", "advmod": "ADV", "flat": "PROPN", "amod": "ADJ"}
CLAUSES = words("root ccomp xcomp advcl acl acl:relcl csubj")
NUMBERS = {"nsubj": "ARG0", "obj": "ARG1"}


def analysed(notation):
    """A token is ``word/relation>head``, or ``word/relation>head/TAG``. A head is its word.

    ``~`` and a number tell equal words apart. Subjects and objects are the arguments.
    """
    cells = [(*token.replace(">", "/").split("/"), "", "")[:4] for token in notation.split()]
    names = [name for name, *_ in cells]
    heads = tuple(names.index(head) if head else None for _, _, head, _ in cells)
    relations = tuple(relation for _, relation, *_ in cells)
    tags = [tag or TAGS.get(r, "VERB" if r in CLAUSES else "NOUN") for _, r, _, tag in cells]
    arcs = [Arc(heads[n], n, NUMBERS[r]) for n, r in enumerate(relations) if r in NUMBERS]
    unknown = (None,) * len(cells)
    syntax = Syntax(tuple(tags), heads, relations, tuple(arcs), unknown, unknown)
    return Document((tuple(name.partition("~")[0] for name in names),), syntax=(syntax,))


WORDS = "not no never if unless or and every all can must that who she Tom dog saw said to by , ."
RELATIONS = "nsubj obj obl conj conj cc advcl ccomp xcomp acl acl:relcl aux cop mark det advmod"


@st.composite
def at_random(draw):
    """A sentence of the words that bring scopes, with any tree, tags and arguments."""
    tokens = draw(st.lists(st.sampled_from([*WORDS.split(), "according"]), min_size=1, max_size=14))
    size, places = len(tokens), st.integers(0, len(tokens) - 1)

    def each(options):
        return tuple(draw(st.lists(st.sampled_from(options), min_size=size, max_size=size)))

    order, heads = draw(st.permutations(range(size))), [None] * size
    for number, token in enumerate(order[1:], 1):
        heads[token] = draw(st.sampled_from(order[:number]))
    tags = each(["VERB", "VERB", "NOUN", "NOUN", "PROPN", "PRON", "AUX", "ADJ", "ADV"])
    relations = each([*RELATIONS.split(), "flat", "case", "parataxis", "csubj", "compound"])
    arcs = draw(st.lists(st.builds(Arc, places, places, st.sampled_from(["ARG0", "ARG1"]))))
    adverbials = st.lists(st.builds(Arc, places, places, st.sampled_from(ADVERBIALS))).map(tuple)
    clauses = tuple(arcs), (None,) * size, (None,) * size, draw(st.none() | adverbials)
    syntax = Syntax(tags, tuple(heads), relations, *clauses)
    return Document((tuple(tokens),), syntax=(syntax,))
