"""Ties the concepts of a gold SBN to the tokens of its sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from drts_allennlp.meaning import Constant
from drts_allennlp.meaning.sbn import Concept, Sbn
from drts_allennlp.text.constants import copies, same_constant
from drts_allennlp.text.senses import entries

PRONOUNS = {
    "male.n.02": "he him his himself",
    "female.n.02": "she her hers herself",
    "person.n.01 speaker": "i me my mine myself we us our ours ourselves",
    "person.n.01 hearer": "you your yours yourself yourselves",
    "person.n.01 ?": "who whom whose",
    "person.n.01": "they them their themselves someone somebody anyone anybody "
    "everyone everybody nobody one",
    "entity.n.01 ?": "what",
    "entity.n.01": "it its itself this that these those they them their there none "
    "something anything everything nothing",
    "location.n.01 ?": "where",
    "reason.n.01 ?": "why",
    "manner.n.01 ?": "how",
    "time.n.08 ?": "when",
}
COPIED = ("Name", "Quantity", "EQU")


def aligned(sbn: Sbn, tokens: Sequence[str], lemmas: Sequence[str]) -> Sbn:
    """Each concept takes the next free words that spell it, if there are any.

    A phrase such as "gave ... up" takes only its first word.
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
            forms = next(filter(None, map(PRONOUNS.get, [*keys, concept.synset])), "").split()
            yield from (range(n, n + 1) for n, word in enumerate(words) if word in forms)

    def is_helper(concept: Concept) -> bool:
        """A tense, or the group of a coordination: no word spells those."""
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
