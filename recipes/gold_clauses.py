"""Takes simple gold items of the PMB apart into a subject and a predicate, to be recombined."""

import re
from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import NamedTuple

from drts_allennlp.meaning import Constant
from drts_allennlp.meaning.dialects import NOW, PAST, SBN_TENSES
from drts_allennlp.meaning.sbn import Concept, Sbn, read_sbn
from drts_allennlp.text import wordnet

PLURAL_AUXILIARIES = {"is": "are", "was": "were", "has": "have", "will": "will", "had": "had"}
IRREGULAR_PLURALS = {"child": "children", "person": "people", "wife": "wives", "thief": "thieves"}
STATEMENT = re.compile(r"(?P<subject>The [a-z]+|[A-Z][a-z]+) (?P<verb>[a-z]+)(?P<rest>[\w ']*)\.")
POINTING_BACK = re.compile(r"\b(his|her|its|\w+self|and|or)\b")
PERSON = ("male.n.02", "female.n.02")


@dataclass(eq=False)
class Node:
    """A concept whose roles hold the nodes themselves, so that it can be moved; or a connector."""

    label: str
    roles: list[tuple[str, "Node | Constant"]] = field(default_factory=list)
    is_concept: bool = True


def linked(sbn: Sbn | str) -> list[Node]:
    sbn = read_sbn(sbn) if isinstance(sbn, str) else sbn
    nodes = [
        Node(n.synset) if isinstance(n, Concept) else Node(str(n), [], False) for n in sbn.nodes
    ]
    for source, role, target in sbn.edges():
        argument = role.argument if isinstance(role.argument, Constant) else nodes[target]
        nodes[source].roles.append((role.name, argument))
    return nodes


def written(parts: Iterable[Node | str]) -> str:
    """A string is a connector. A role whose node has been left out is left out too."""
    nodes = [Node(part, [], False) if isinstance(part, str) else part for part in parts]
    numbers = {node: n for n, node in enumerate(node for node in nodes if node.is_concept)}
    words = []
    for node in nodes:
        words.append(node.label)
        for name, target in node.roles:
            if isinstance(target, Constant):
                words += (name, target.value)
            elif target in numbers:
                words += (name, f"{numbers[target] - numbers[node]:+}")
    return " ".join(words)


class Phrase(NamedTuple):
    """A subject's words and nodes. Its first node is the one that a predicate is about."""

    words: str
    nodes: list[Node]


class Clause(NamedTuple):
    """`lemma` is that of a main verb that follows the subject and has its tense next, if any."""

    subject: Phrase
    verb: str
    rest: str
    nodes: list[Node]
    lemma: str | None

    def about(self, head: Node) -> list[Node]:
        """A copy of the predicate's nodes, said of `head`."""
        return deepcopy(self.nodes, {id(self.subject.nodes[0]): head})

    @property
    def is_past(self) -> bool:
        return any(
            SBN_TENSES.get(name) == PAST and value == Constant(NOW)
            for name, value in self.nodes[1].roles
        )

    def auxiliary(self, plural: bool) -> str:
        return "did" if self.is_past else "do" if plural else "does"

    def words(self, plural: bool = False) -> str:
        verb = self.verb
        if plural:
            verb = PLURAL_AUXILIARIES.get(verb) or (verb if self.is_past else str(self.lemma))
        return verb + self.rest


def clause(text: str, sbn: Sbn) -> Clause | None:
    """The clause of an item with one box, a singular subject of one word, and no pronoun for it."""
    parts = STATEMENT.fullmatch(text)
    if not parts or sbn.connectors() or POINTING_BACK.search(text) or " ANA " in str(sbn):
        return None
    nodes, size = linked(sbn), 1
    noun = parts["subject"].removeprefix("The ")
    if noun != parts["subject"]:
        size += nodes[0].label == "person.n.01" and nodes[0].roles == [("Role", *nodes[1:2])]
        if nodes[size - 1].label.split(".")[:2] != [noun, "n"] or nodes[size - 1].roles:
            return None
    elif nodes[0].label not in PERSON or any(name != "Name" for name, _ in nodes[0].roles):
        return None
    if len(nodes) < size + 2:
        return None
    lemma, pos, _ = nodes[size].label.rsplit(".", 2)
    lemma = lemma.partition("_")[0]
    is_main = pos == "v" and lemma != "be" and lemma in wordnet.lemmas_of(parts["verb"], "v")
    is_main = is_main and nodes[size + 1].label == "time.n.08"
    if not is_main and parts["verb"] not in PLURAL_AUXILIARIES:
        return None
    subject = Phrase(parts["subject"], nodes[:size])
    return Clause(subject, parts["verb"], parts["rest"], nodes[size:], lemma if is_main else None)


def person_nouns(meanings: Sequence[Sbn]) -> list[Phrase]:
    """The nouns that the gold has as someone's `Role`, as it has "teacher"."""
    roles = {
        sbn.concepts()[target].synset
        for sbn in meanings
        for _, role, target in sbn.edges()
        if role.name == "Role" and target in sbn.concepts()
    }
    nouns = ((synset.split(".")[0], synset) for synset in sorted(roles) if ".n." in synset)
    return [Phrase(n, linked(f"person.n.01 Role +1 {s}")) for n, s in nouns if n.isalpha()]


def plural(noun: str) -> str:
    for ending, replacement in (
        ("man$", "men"),
        ("(?<![aeiou])y$", "ies"),
        ("(s|x|[cs]h)$", r"\1es"),
    ):
        if re.search(ending, noun):
            return re.sub(ending, replacement, noun)
    return IRREGULAR_PLURALS.get(noun, noun + "s")
