"""Builds the conditions of a sentence that has a DRS tree but no dependency tree.

This is the case for gold data, and for output that an older version has saved.
"""

from collections.abc import Sequence

from drts_allennlp.analysis.drs import CONTENT_OF, SUBJECT, Predicate
from drts_allennlp.analysis.normalising.clauses import Clause, Edge
from drts_allennlp.analysis.normalising.draft import Draft
from drts_allennlp.analysis.normalising.graph import Word
from drts_allennlp.analysis.normalising.judge import Judge
from drts_allennlp.analysis.normalising.lexicon import Lexicon
from drts_allennlp.analysis.normalising.predicates import sole_role
from drts_allennlp.analysis.normalising.things import PARADIGMS, name_conditions, pronoun_conditions
from drts_allennlp.coreference.first_names import is_first_name
from drts_allennlp.english import inference
from drts_allennlp.english.function_words import PREPOSITIONS
from drts_allennlp.meaning.dialects import NAME, PRESENT
from drts_allennlp.meaning.statuses import DENIED, FACT
from drts_allennlp.syntax.clauses.judgement import SETTLED


def add_conditions(draft: Draft, clauses: Sequence[Clause]) -> None:
    """Add a condition for each concept and each role of the tree."""
    events = {clause.word for clause in clauses}
    for word in draft.lexicon.words.values():
        if word not in events:
            _add_word(draft, word)
    for clause in clauses:
        _add_event(draft, clause)


def is_understood(lexicon: Lexicon, clauses: Sequence[Clause], judge: Judge) -> bool:
    """Return whether a sentence's logical form can be trusted without a dependency tree.

    The sentence must only state or deny events, and have no "or", no amount, and no word such as
    "only" or "than" whose meaning depends on syntax. The DRS must cover all its content words.
    """
    judgements = list(map(judge, clauses))
    is_plain = all(
        judgement.status in (FACT, DENIED) and judgement.basis != SETTLED
        for judgement in judgements
    )
    has_choice = any(edge.is_choice for clause in clauses for edge in clause.edges)
    aligned = {n for word in lexicon.words.values() for atom in word.atoms for n in atom.tokens}
    unaligned = {
        form for n, form in enumerate(lexicon.tokens) if n not in aligned and form.isalnum()
    }
    is_covered = unaligned <= inference.NEED_NO_SYNTAX and not lexicon.amounts.expressions
    return (
        is_plain
        and is_covered
        and not has_choice
        and inference.NEED_SYNTAX.isdisjoint(lexicon.tokens)
    )


def _add_word(draft: Draft, word: Word) -> None:
    lexicon, graph, token = draft.lexicon, draft.lexicon.graph, word.token
    referent, form = graph.referent(word), lexicon.tokens[token]
    near = [w for w in lexicon.words.values() if w is not word and w in graph.neighbours(word)]
    later = [other for other in near if other.sort == "X" and other.token > token]
    is_capital = lexicon.phrases.plain(word.extent).istitle() and (token > 0 or is_first_name(form))
    if graph.is_pronoun(word):
        draft.add(token, pronoun_conditions(PARADIGMS[form], referent))
    elif is_capital or any(atom.relation == NAME for atom in word.atoms):
        draft.add(token, *name_conditions(lexicon, token, list(range(*word.extent[1:]))))
    elif word.sort == "X" and all(other.term != word.term for other in later):
        draft.add(token, lexicon.predicate(token, referent))
        for other in later:  # The words between two nouns name their relation.
            name = lexicon.text(range(token + 1, other.extent[1]))
            relation = Predicate(name, (referent, graph.referent(other)))
            draft.add(token, relation, box=draft.inner(token, other.token))
    else:
        hosts = map(graph.referent, near or [word])
        draft.add(token, *(lexicon.predicate(token, host, is_property=True) for host in hosts))


def _add_event(draft: Draft, clause: Clause) -> None:
    lexicon, token = draft.lexicon, clause.word.token
    verb, event = lexicon.concept(token), lexicon.referent(token)
    draft.add(token, lexicon.predicate(token, event), Predicate(clause.tense or PRESENT, (event,)))
    is_alone = {edge.function for edge in clause.edges} - {""} == {SUBJECT}
    for edge in clause.edges:
        pair, name = (event, lexicon.graph.referent(edge.word)), _preposition(lexicon, edge)
        is_here = edge.word.sentence == lexicon.sentence and not edge.proposition
        box = draft.inner(token, edge.word.token) if is_here else None
        if is_alone and edge.function and not name:
            draft.add(token, *sole_role(verb, edge.role, pair), box=box)
        else:
            name = CONTENT_OF if edge.proposition else name or verb.role(edge.function) or edge.role
            draft.add(token, Predicate(name, pair), box=box)


def _preposition(lexicon: Lexicon, edge: Edge) -> str:
    """Return the preposition before a role's filler, or "" for none or the "by" of a passive."""
    modifiers = {word for word in lexicon.graph.neighbours(edge.word) if word.sort != "E"}
    start = edge.word.extent[1] if edge.word.sentence == lexicon.sentence else 0
    for token in reversed(range(start)):
        if (form := lexicon.tokens[token]) in PREPOSITIONS:
            return "" if (form, edge.function) == ("by", SUBJECT) else form
        if lexicon.words.get(token, edge.word) not in modifiers:
            break
    return ""
