"""Finds the events and states among the words of a tree, with their roles and their tenses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from drts_allennlp.analysis.drs import INDIRECT, OBJECT, SUBJECT
from drts_allennlp.analysis.normalising.graph import Graph, Target, Word
from drts_allennlp.english.verbs import PAST_AUXILIARIES, PRESENT_AUXILIARIES
from drts_allennlp.meaning import Term, dialects
from drts_allennlp.meaning.dialects import AGENT, PAST, PRESENT, concept_of, role_of
from drts_allennlp.syntax.outline import Outline
from drts_allennlp.text import wordnet
from drts_allennlp.text.senses import lemmas_by_pos

# The roles that may be a subject or an object, the likeliest first.
_ROLES = {
    SUBJECT: (AGENT, "Causer", "Experiencer", "Pivot", "Theme", "Patient"),
    OBJECT: ("Theme", "Patient", "Stimulus", "Result", "Co-Theme", "Co-Agent", "Experiencer"),
}
_FINITE = dict.fromkeys(PRESENT_AUXILIARIES, PRESENT) | dict.fromkeys(PAST_AUXILIARIES, PAST)
_AUXILIARY_REACH = 4  # tokens


class Edge(NamedTuple):
    """A role of an event, with its filler.

    Attributes:
        role: The role's name, normalised to the same spelling for all notations.
        word: The filler. For a proposition, the word of the proposition's main event.
        function: The grammatical function: `SUBJECT`, `OBJECT`, `INDIRECT` or empty.
        is_choice: Whether the filler is only one of several alternatives.
        proposition: The label of the box that fills the role, if the filler is a box.
    """

    role: str
    word: Word
    function: str = ""
    is_choice: bool = False
    proposition: Term | None = None


@dataclass(eq=False, slots=True)
class Clause:
    """An event or a state, with its ``word``, its roles (``edges``) and its tense.

    ``head`` is the token that heads the clause in the dependency tree, if known.
    """

    word: Word
    head: int | None
    edges: list[Edge] = field(default_factory=list)
    tense: str | None = None

    def having(self, function: str) -> list[Word]:
        """Return the role fillers that have a grammatical function, such as subject."""
        return [edge.word for edge in self.edges if edge.function == function]


def clauses_of(graph: Graph, sentence: int, outline: Outline | None) -> list[Clause]:
    """Return the events and states of the sentence with this number, in text order.

    With a syntactic analysis (``outline``), there is one event or state for each syntactic clause.
    Without it, they are the DRS's verbs and predicative adjectives.
    """
    words, predicate_words = graph.words[sentence], dict[Clause, list[Word]]()
    for head in outline.events if outline else ():
        assert outline
        head_word, tree = words.get(head), outline.tree
        is_predicate = head_word and (
            head_word.sort != "X" or tree.tags[head] in ("VERB", "AUX", "ADJ")
        )
        options = [head_word] * bool(is_predicate) + [
            words.get(n) for n in tree.dependents(head, "cop")
        ]
        if present := list(filter(None, options)):
            predicate_words[Clause(present[0], head)] = present
    seen: set[Term] = set()
    unattached = (word for word in words.values() if not outline or word.token < 0)
    for word in sorted(unattached, key=_verb_share, reverse=True):
        if word.term not in seen and _is_predicate(graph, word):
            seen.add(word.term)
            predicate_words[Clause(word, None)] = [word]
    clauses = sorted(predicate_words, key=lambda clause: clause.word.extent)
    for clause in clauses:
        syntax = outline if clause.head is not None else None
        edges = list(_edges(graph, clause, predicate_words[clause], clauses, syntax))
        clause.edges = _with_functions(edges, clause.head, syntax)
        clause.tense = _tense(graph, clause.word)
    return clauses


def _verb_share(word: Word) -> float:
    """Return a score of how likely a word is to be a verb.

    In the GMB several words may share an event's referent, and the score picks out the verb.
    """
    lemma, pos, _ = concept_of(word.atom)
    if pos or word.sort != "E":
        return float(pos == "v") + word.token / 1000
    uses = {part: 1 + wordnet.frequency(lemma, part) for part in lemmas_by_pos(lemma)}
    return uses.get("v", 0) / sum(uses.values()) if uses else 1 / 2


def _is_predicate(graph: Graph, word: Word) -> bool:
    """Whether a word states an event or a state: a verb, or a predicative adjective.

    "Red" qualifies in "the car is red", but not in "the red car".
    """
    if len(word.atom.arguments) > 1 or word.sort not in "ESP":
        return False
    pos = concept_of(word.atom).pos
    if word.sort != "S" or (pos != "r" and dialects.tense_of(word.term, graph.atoms_of)):
        return True
    if pos or word.token < 0:  # GMB sentence data has no tense: look for "be" instead.
        return False
    before = graph.texts[word.sentence].lemmas[max(0, word.token - _AUXILIARY_REACH) : word.token]
    return "be" in before and any(other.token < word.token for other in graph.neighbours(word))


def _edges(
    graph: Graph,
    clause: Clause,
    predicate_words: Sequence[Word],
    clauses: Sequence[Clause],
    outline: Outline | None,
) -> Iterator[Edge]:
    """Yield each role of a clause, filled by the mention of its referent closest to the verb.

    The roles are those that the DRS gives the ``predicate_words``: the clause's head and its
    copula. Two roles with the same referent get different mentions.
    """
    verb, head, taken = clause.word, clause.head, set[Word]()
    phrases = outline.phrases_of(head) if outline and head is not None else {}

    def distance(target: Target) -> tuple[int, ...]:
        word = target.word
        is_near = word.sentence == verb.sentence
        is_modifier = outline and is_near and word.token not in outline.nominals
        rank = phrases.get(word.token, len(phrases)) if is_near else len(phrases)
        places = abs(word.sentence - verb.sentence), abs(word.token - verb.token)
        return rank == len(phrases), word in taken, rank, bool(is_modifier), *places

    atoms = [atom for part in predicate_words for atom in graph.roles(part)]
    names = _role_names(verb, list(map(role_of, atoms)))
    order = (*_ROLES[SUBJECT], *names).index
    for name, atom in sorted(zip(names, atoms, strict=True), key=lambda pair: order(pair[0])):
        term = atom.arguments[1]
        if getattr(term, "sort", "") == "P" and (
            embedded := _main_event(term, clause, clauses, phrases)
        ):
            yield from [Edge(name, embedded.word, proposition=term)] * (embedded.word.token >= 0)
            continue
        for mentions in graph.targets(term) if name != dialects.EQUAL else ():
            word, is_choice = min(mentions, key=distance)
            if word not in predicate_words and word.token >= 0 and not (outline and word in taken):
                taken.add(word)
                yield Edge(name, word, is_choice=is_choice)
    if outline and head is not None and verb.sort == "X":  # In "is Swedish", SBN has only a source.
        subjects = {graph.words[verb.sentence].get(unit) for unit in outline.functions(head)}
        related = {word for part in predicate_words for word in graph.neighbours(part)}
        yield from (Edge("Theme", word) for word in related & subjects - taken - {*predicate_words})


def _role_names(word: Word, roles: list[str]) -> list[str]:
    if word.sort in "SP":
        renamed = dict.fromkeys(dialects.STATE_BEARERS, "Theme")
    elif concept_of(word.atom).lemma == "be" and AGENT in roles:  # as in GMB sentence data
        renamed = {AGENT: "Theme", "Theme": "Co-Theme"}
    else:
        renamed = {dialects.CONTENT: "Topic"}
    return [renamed.get(role, role) for role in roles]


def _main_event(
    label: Term, governor: Clause, clauses: Sequence[Clause], phrases: dict[int, int]
) -> Clause | None:
    others = (clause for clause in clauses if clause is not governor)
    embedded = (c for c in others if c.word.term == label or c.word.context.is_within(label))
    return min(embedded, key=lambda clause: clause.head not in phrases, default=None)


def _with_functions(edges: list[Edge], head: int | None, outline: Outline | None) -> list[Edge]:
    """Return the roles with their grammatical functions: subject, object or indirect object.

    The syntax decides, unless the role names overrule it: an ``Agent`` in the place of an object
    becomes the subject.
    """
    by_syntax = outline.functions(head) if outline and head is not None else {}
    functions = [
        by_syntax.get(edge.word.token, "") if not edge.proposition else "" for edge in edges
    ]
    for function, roles in _ROLES.items():
        if function not in functions and (not outline or function in by_syntax.values()):
            unlabelled = [
                n for n, edge in enumerate(edges) if not functions[n] and edge.word.sort == "X"
            ]
            role = next((r for r in roles if any(edges[n].role == r for n in unlabelled)), None)
            functions = [
                function if n in unlabelled and edge.role == role else functions[n]
                for n, edge in enumerate(edges)
            ]
    subjects = {edge.role for edge, label in zip(edges, functions, strict=True) if label == SUBJECT}
    for edge, function in zip(edges, functions, strict=True):
        outranks = edge.role in (AGENT, "Causer", "Pivot") or f"Co-{edge.role}" in subjects
        is_core = function in (OBJECT, INDIRECT) and AGENT not in subjects
        if outranks and is_core and not (outline and outline.preposition(edge.word.token)):
            swapped = {SUBJECT: function, function: SUBJECT}
            functions = [swapped.get(label, label) for label in functions]
            break
    return [edge._replace(function=label) for edge, label in zip(edges, functions, strict=True)]


def _tense(graph: Graph, word: Word) -> str | None:
    """Return the tense of the event of ``word`` as the DRS states it, or `None` if it has none.

    The GMB's single-sentence data has no tense conditions, so for a DRS in that notation the tense
    is inferred from the verb's form and auxiliaries.
    """
    stated, concept = dialects.tense_of(word.term, graph.atoms_of), concept_of(word.atom)
    if stated or concept.sense or word.token < 0:
        return stated
    tokens = graph.texts[word.sentence].tokens
    *before, form = tokens[max(0, word.token - _AUXILIARY_REACH) : word.token + 1]
    is_participle = form != concept.lemma and not form.endswith(("ing", "s"))
    for auxiliary in reversed([*before, form]):
        if auxiliary in _FINITE:
            is_perfect = auxiliary.startswith("ha") and is_participle and auxiliary != form
            return PAST if is_perfect else _FINITE[auxiliary]
    if form.endswith("ing") or before[-1:] == ["to"]:
        return None
    return PAST if is_participle else PRESENT
