"""What one sentence says, as the conditions of a normalised DRS."""

from collections.abc import Sequence

from drts_allennlp.analysis.drs import (
    CONTENT_OF,
    SUBJECT,
    Operator,
    Predicate,
    Scope,
    Sentence,
    Statement,
)
from drts_allennlp.analysis.normalising.clauses import Clause, Edge
from drts_allennlp.analysis.normalising.draft import Draft
from drts_allennlp.analysis.normalising.judge import Judge
from drts_allennlp.analysis.normalising.lexicon import Lexicon
from drts_allennlp.analysis.normalising.relations import Relations, sole_role
from drts_allennlp.analysis.normalising.scopes import Scopes
from drts_allennlp.analysis.normalising.things import PARADIGMS, name_conditions, pronoun_conditions
from drts_allennlp.coreference.first_names import is_first_name
from drts_allennlp.corpora.treebank_clauses import QUESTION
from drts_allennlp.english import inference
from drts_allennlp.english.function_words import PREPOSITIONS
from drts_allennlp.meaning.dialects import NAME, PRESENT
from drts_allennlp.meaning.statuses import DENIED, FACT
from drts_allennlp.syntax import modifiers, predicates
from drts_allennlp.syntax.outline import Outline


def statement_of(
    lexicon: Lexicon, clauses: Sequence[Clause], judge: Judge, earlier: Sequence[Sentence]
) -> Statement:
    """Return the statement of the sentence of a ``lexicon``, which has these ``clauses``.

    ``earlier`` holds the sentence before it, if there is one.
    Under a frame, or with a warning about its logic, all of it is opaque and matches only itself.
    """
    draft, placed = Draft(lexicon), [clause for clause in clauses if clause.word.token >= 0]
    if lexicon.outline:
        statement, is_understood = _with_outline(draft, lexicon.outline, placed, judge, earlier)
    else:
        statement, is_understood = _without_outline(draft, placed, judge)
    asked = [judge(clause).mood == QUESTION for clause in placed]
    has_clause = bool(
        placed or (lexicon.outline and lexicon.outline.tree.clauses and lexicon.words)
    )
    is_question, is_claim = any(asked), has_clause and lexicon.tokens[-1] != "?" and asked != [True]
    is_doubted = lexicon.sentence in judge.doubted or judge.framed(lexicon.sentence)
    conditions = draft.conditions()
    if conditions and (is_question or is_doubted or not is_understood):
        label = lexicon.key("framed", range(len(lexicon.tokens)))
        conditions = (Scope(Operator.FRAME, conditions, label),)
    return statement._replace(conditions=conditions, is_claim=is_claim)


def _with_outline(
    draft: Draft,
    outline: Outline,
    clauses: Sequence[Clause],
    judge: Judge,
    earlier: Sequence[Sentence],
) -> tuple[Statement, bool]:
    tree = outline.tree
    relations = Relations(
        draft, outline, clauses, lambda: [c for s in earlier for c in s.statement.verb_phrase]
    )
    relations.add_all()
    verb_phrase = tuple(relations.verb_phrase(tree.order[0]))
    Scopes(draft, outline, relations, judge).add_all()
    sentence = draft.lexicon.sentence
    mentions = tuple(
        mention._replace(
            is_topic=judge.at(sentence, head).negated and modifiers.is_in_view(tree, head)
        )
        for head, mention in relations.things.mentions.items()
    )
    main = next((head for head in tree.order if head in relations.clauses), tree.order[0])
    is_state = tree.tags[main] != "VERB" or modifiers.is_existential(tree, main)
    statement = Statement(
        (),
        mentions,
        tense=predicates.tense_and_aspect(tree, main),
        is_state=is_state,
        verb_phrase=verb_phrase,
    )
    is_asserted = tree.is_clause(tree.order[0]) or judge.at(sentence, tree.order[0]).status == FACT
    return statement, is_asserted and modifiers.is_compositional(tree)


def _without_outline(
    draft: Draft, clauses: Sequence[Clause], judge: Judge
) -> tuple[Statement, bool]:
    """Each concept and role is a condition. Any word that needs syntax to be read makes it opaque."""
    lexicon, events = draft.lexicon, {clause.word: clause for clause in clauses}
    graph = lexicon.graph
    for token, word in lexicon.words.items():
        referent, form = graph.referent(word), lexicon.tokens[token]
        is_name = any(atom.relation == NAME for atom in word.atoms) or (
            lexicon.phrases.plain(word.extent).istitle() and token > 0
        )
        is_name |= word.sort == "X" and is_first_name(form)
        nouns = [
            n
            for n in graph.neighbours(word)
            if n.sentence == word.sentence and n not in events and n.token >= 0
        ]
        if word in events:
            continue
        if graph.is_pronoun(word):
            draft.add(token, pronoun_conditions(PARADIGMS[form], referent))
        elif is_name:
            draft.add(token, *name_conditions(lexicon, token, list(range(*word.extent[1:]))))
        elif word.sort == "X" and not any(n.term == word.term and n.token > token for n in nouns):
            draft.add(token, lexicon.predicate(token, referent))
            for other in (
                n for n in nouns if n.sort == "X" and n.token > token and n.term != word.term
            ):
                name = lexicon.text(range(token + 1, other.extent[1]))
                draft.add(
                    token,
                    Predicate(name, (referent, graph.referent(other))),
                    box=draft.inner(token, other.token),
                )
        else:
            hosts = [
                n for n in graph.neighbours(word) if n is not word and n.sentence == word.sentence
            ]
            draft.add(
                token, *(lexicon.predicate(token, graph.referent(n), True) for n in hosts or [word])
            )
    for clause in clauses:
        _add_event(draft, clause)
    is_plain = all(
        judge(c).status in (FACT, DENIED) and not judge(c).basis == "settled" for c in clauses
    )
    is_plain = is_plain and not any(edge.is_choice for clause in clauses for edge in clause.edges)
    said = {
        token for word in lexicon.words.values() for atom in word.atoms for token in atom.tokens
    }
    unsaid = {
        form for token, form in enumerate(lexicon.tokens) if token not in said and form.isalnum()
    }
    is_known = unsaid <= inference.NEED_NO_SYNTAX and inference.NEED_SYNTAX.isdisjoint(
        lexicon.tokens
    )
    return Statement(
        (), tense=next((c.tense for c in clauses), None) or PRESENT
    ), is_plain and is_known and not lexicon.amounts.expressions


def _add_event(draft: Draft, clause: Clause) -> None:
    lexicon, token = draft.lexicon, clause.word.token
    verb, event = lexicon.concept(token), lexicon.referent(token)
    draft.add(token, lexicon.predicate(token, event), Predicate(clause.tense or PRESENT, (event,)))
    is_alone = {edge.function for edge in clause.edges} - {""} == {SUBJECT}
    for edge in clause.edges:
        pair, name = (event, lexicon.graph.referent(edge.word)), _preposition(lexicon, edge)
        is_here = edge.word.sentence == lexicon.sentence
        box = draft.inner(token, edge.word.token) if is_here and not edge.proposition else None
        if is_alone and edge.function and not name:
            draft.add(token, *sole_role(verb, edge.role, pair), box=box)
        else:
            name = CONTENT_OF if edge.proposition else name or verb.role(edge.function) or edge.role
            draft.add(token, Predicate(name, pair), box=box)


def _preposition(lexicon: Lexicon, edge: Edge) -> str:
    """The preposition before a filler's modifiers, unless it is the "by" of a passive."""
    token = edge.word.extent[1] - 1 if edge.word.sentence == lexicon.sentence else -1
    while token >= 0 and lexicon.tokens[token] not in PREPOSITIONS:
        word = lexicon.words.get(token)
        if (word and word not in lexicon.graph.neighbours(edge.word)) or (
            word and word.sort == "E"
        ):
            return ""
        token -= 1
    word = lexicon.tokens[token] if token >= 0 else ""
    return "" if word == "by" and edge.function == SUBJECT else word
