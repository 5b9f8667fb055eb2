"""Ties the concepts of a gold SBN to the tokens of its sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from drts_allennlp.english import pronouns
from drts_allennlp.meaning import Constant
from drts_allennlp.meaning.dialects import NAME, NUMBER, SBN_EQUAL
from drts_allennlp.meaning.sbn import Concept, Sbn
from drts_allennlp.text.constants import copies, same_constant
from drts_allennlp.text.senses import entries

PRONOUNS = {
    "male.n.02": pronouns.HE.forms,
    "female.n.02": pronouns.SHE.forms,
    "person.n.01 speaker": pronouns.I.forms | pronouns.WE.forms,
    "person.n.01 hearer": pronouns.YOU.forms,
    "person.n.01 ?": pronouns.WHO,
    "person.n.01": pronouns.THEY.forms | pronouns.INDEFINITE_PERSONS | {"one"},
    "entity.n.01 ?": {"what"},
    "entity.n.01": pronouns.IT.forms
    | pronouns.THEY.forms
    | pronouns.DEMONSTRATIVES
    | pronouns.INDEFINITE_THINGS
    | {"there", "none"},
    **{
        f"{concept}.n.{'08' if concept == 'time' else '01'} ?": {word}
        for word, concept in pronouns.ASKING_ADVERBS.items()
    },
}
COPIED = (NAME, NUMBER, SBN_EQUAL)


def aligned(sbn: Sbn, tokens: Sequence[str], lemmas: Sequence[str]) -> Sbn:
    """Return the SBN with each concept anchored at the next unused tokens that match it, if any.

    A discontinuous phrase such as "gave ... up" is anchored at its first word only.
    """
    starting, copied = entries(tokens, lemmas), list(copies(tokens))
    words = [token.lower() for token in tokens]

    def spans(concept: Concept) -> Iterator[range]:
        constants = [role for role in concept.roles if isinstance(role.argument, Constant)]
        for role in constants:
            if role.name == "Name" or (
                role.name in COPIED and concept.synset.startswith("quantity")
            ):
                value = role.argument.value
                yield from (range(c.start, c.end) for c in copied if same_constant(value, c.value))
        for start, offered in enumerate(starting):
            for entry in offered:
                if concept.synset.startswith(f"{entry.lemma}.{entry.pos}."):
                    yield range(start, start + entry.length)
        if not any(role.name == "Role" or str(role.argument)[0] == '"' for role in concept.roles):
            keys = [f"{concept.synset} {role.argument}" for role in constants]
            forms = next(filter(None, map(PRONOUNS.get, [*keys, concept.synset])), ())
            yield from (range(n, n + 1) for n, word in enumerate(words) if word in forms)

    def is_helper(concept: Concept) -> bool:
        """Return whether a concept is a tense or a coordination's group, which have no word."""
        is_tense = any(str(role.argument) == "now" for role in concept.roles)
        return (
            is_tense
            or sum(
                role.name == "Sub" and not isinstance(role.argument, Constant)
                for role in concept.roles
            )
            > 1
        )

    nodes, taken, last = list(sbn.nodes), set(), 0
    for position, concept in sbn.concepts().items():
        free = [span for span in spans(concept) if taken.isdisjoint(span)]
        if free and not is_helper(concept):
            span = min(free, key=lambda span: (span.start < last, span.start, -len(span)))
            nodes[position], last = replace(concept, sentence=0, tokens=tuple(span)), span.start
            taken.update(span)
    return Sbn(tuple(nodes))
