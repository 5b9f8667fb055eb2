"""Judges the factuality of a subordinate clause, given the judgement of the enclosing clause."""

from collections.abc import Sequence

from drts_allennlp.corpora.treebank_clauses import QUESTION
from drts_allennlp.english import framing, hedges, implications, inference
from drts_allennlp.english.determiners import DEFINITES, FREE_CHOICE, UNIVERSAL_WORD
from drts_allennlp.english.implications import IMPLICATIONS, ING, THAT, TO, Implication
from drts_allennlp.english.negation import NEGATIVE_WORDS
from drts_allennlp.english.pronouns import INTERROGATIVES, RELATIVES
from drts_allennlp.english.verbs import MODALS
from drts_allennlp.meaning.statuses import NECESSARY
from drts_allennlp.syntax import predicates
from drts_allennlp.syntax.clauses.judgement import (
    GUESSED,
    LIKELY,
    SETTLED,
    UNLIKELY,
    Judgement,
)
from drts_allennlp.syntax.clauses.sources import may_be_saying, speaker
from drts_allennlp.syntax.dependencies import SUBJECTS, Dependencies
from drts_allennlp.text.senses import lemmas_by_pos

# The minimum factuality rating for reading an indefinite in a condition or a modal as specific.
_SPECIFIC = 2.0


def of_complement(tree: Dependencies, number: int, head: int, outer: Judgement) -> Judgement | None:
    """Return the factuality of a complement clause, or `None` if the clause is no complement.

    The governing word decides: "managed to leave" makes "leave" a fact, and "hoped to leave" leaves
    it undecided. ``number`` is the sentence's index in its document, and ``outer`` is the judgement
    of the enclosing clause.
    """
    word, relation = tree.heads[head], tree.relations[head]
    assert word is not None
    marks = [tree.words[mark] for mark in tree.dependents(head, "mark")]
    if not (kind := _kind(tree, head, marks)):
        return None
    is_verb = tree.tags[word] == "VERB"
    if relation == "xcomp" and is_verb and word not in tree.participants:
        return _after_auxiliary(tree, word, outer)
    implication = governing(tree, head)
    if kind == THAT and _is_indirect_question(tree, head):
        return outer.granted(GUESSED)
    if implication is None:
        if kind != THAT:
            return _undecided(outer) if relation in ("xcomp", "csubj") else None
        if relation == "advcl":
            return None
        is_reported = is_verb and relation == "ccomp" and may_be_saying(tree, word)
        implication = implications.SAYS if is_reported else implications.LEAVES_OPEN
    if not tree.is_clause(word):  # A noun is not denied with its clause.
        return outer.along().implying(implication, None)
    sayer = speaker(tree, word) if is_verb or tree.tags[word] == "ADJ" else None
    return outer.implying(implication, None if sayer is None else (number, sayer))


def governing(tree: Dependencies, head: int) -> Implication | None:
    """Return what the word that governs a clause implies about the clause's truth.

    For "leave" in "failed to leave", this is the entry for "fail" in `IMPLICATIONS`. The result is
    `None` if there is no entry, or if the clause is no complement.
    """
    word, marks = tree.heads[head], [tree.words[n] for n in tree.dependents(head, "mark")]
    kind = _kind(tree, head, marks)
    return (
        _implication(tree, word, kind, marks if kind == ING else ())
        if word is not None and kind
        else None
    )


def after_be(tree: Dependencies, number: int, head: int, outer: Judgement) -> Judgement:
    """Return the factuality of the clause in "X is that ...", or ``outer`` for any other clause.

    In "The rumour is that he left", the noun "rumour" decides whether he left. In "What she said is
    that he left", the verb "said" decides. ``number`` is the sentence's index in its document, and
    ``outer`` is the judgement that the clause has inherited so far.
    """
    subject = next(iter(tree.outer_subjects(head)), None)
    if subject is None:
        return outer
    is_cleft = tree.relations[subject] == "csubj" or tree.tags[subject] != "NOUN"
    word = [subject, *(tree.dependents(subject, "acl") if is_cleft else ())][-1]
    last = tree.dependents(head, *SUBJECTS)[-1]
    before = (tree.words[n] for n in tree.dependents(head, "aux", "advmod") if n < last)
    if not (NEGATIVE_WORDS | MODALS).isdisjoint(before):  # "The reason may be that ..."
        return outer.doubted()
    if tree.is_outer(last):
        is_done = tree.words[word] == "did"  # "All she did was to ask."
        return outer.along(GUESSED) if is_done else outer.doubted()
    if implication := _implication(tree, word, THAT, ()):
        sayer = speaker(tree, word) if tree.tags[word] == "VERB" else None
        return outer.implying(implication, None if sayer is None else (number, sayer))
    is_asserted = not is_cleft and not hedges.STATING.isdisjoint(
        lemmas_by_pos(tree.words[word]).get("n", ())
    )
    return outer.along(GUESSED) if is_asserted else outer.doubted()


def of_adverbial(tree: Dependencies, head: int, outer: Judgement) -> Judgement:
    """Return the factuality of an adverbial clause, from its conjunction and its tense.

    "Because it rained" is a fact, and "before it rained" is undecided. ``outer`` is the judgement
    of the enclosing clause.
    """
    marks = tree.marks(head, "mark") | (tree.marks(head, "advmod") & hedges.OF_TIME)
    if "without" in marks:  # The clause has that negation itself.
        return outer.along(SETTLED)
    if marks & hedges.INSTEAD:
        return outer.along(SETTLED)._replace(negated=True)
    if marks & hedges.GRANTING or tree.syntax.relations[head] == "advcl:relcl":
        return outer.granted()
    if FREE_CHOICE.fullmatch(tree.words[tree.clause(head)[0]]):
        return outer.supposed()
    if not marks <= hedges.OF_TIME | hedges.OF_MEANS | hedges.OF_RESULT or "before" in marks:
        return _undecided(outer)
    basis = GUESSED if marks & hedges.OF_RESULT else LIKELY
    if not predicates.is_finite(tree, head):
        is_earlier = "having" in tree.marks(head, "aux") or ("after" in marks and not outer.is_open)
        return outer.granted() if is_earlier else outer.along(basis)
    if predicates.is_past(tree, head) and not outer.conditional:
        return outer.granted(basis)
    if outer.is_open and marks & hedges.OF_TIME - {"as"}:
        return outer.supposed()
    return outer.granted(GUESSED if outer.is_open or marks & hedges.WHENEVER else basis)


def _has_gap(tree: Dependencies, clause: int, noun: int) -> bool:
    """Whether a noun is an argument or an adverbial of any predicate within its clause."""
    inside = tree.subtree(clause)
    return any(arc.argument == noun and arc.predicate in inside for arc in tree.syntax.arcs)


def of_relative(tree: Dependencies, head: int, outer: Judgement) -> Judgement:
    """Return the factuality of a clause that modifies a noun, such as a relative clause.

    After a definite noun ("the car that she bought") the clause is presupposed, and after a
    non-specific noun ("anyone who leaves") it is a condition. ``outer`` is the judgement of the
    enclosing clause.
    """
    noun = tree.heads[head]
    assert noun is not None
    if tree.relations[head] != "acl" or not (
        tree.syntax.relations[head] == "acl:relcl" or not tree.dependents(head, "mark")
    ):
        return _undecided(outer)
    lemmas, arcs = lemmas_by_pos(tree.words[noun]).get("n", ()), tree.participants.get(head, ())
    subjects = tree.dependents(head, "nsubj")
    has_no_gap = subjects and tree.antecedent(subjects[0]) != noun
    is_content = has_no_gap and all(arc.argument != noun for arc in arcs)
    if is_content and not framing.UNSETTLED.isdisjoint(lemmas):
        return _undecided(outer)  # "the report that he left", "a dream in which he won"
    if is_content and "that" in tree.marks(head, "mark") and not _has_gap(tree, head, noun):
        return _undecided(outer)  # With no gap for the noun, "that" starts the noun's complement.
    is_bare = not subjects and not predicates.is_finite(tree, head)
    if is_bare and predicates.form(tree, head) == predicates.ING and _may_take_a_gerund(tree, noun):
        return _undecided(outer)
    if tree.introducer(head) is not None:
        return outer
    determiners, first = tree.marks(noun, "det") | {tree.words[noun]}, tree.extents[head][0]
    if not hedges.GENERAL.isdisjoint(determiners):
        return outer.supposed()
    if "," in tree.words[max(0, first - 1) : first + 1] or tree.tags[noun] == "PROPN":
        return outer.granted()
    has_possessor = tree.possessor(noun) is not None
    is_definite = has_possessor or not DEFINITES.isdisjoint(determiners - {"those"})
    is_past = predicates.is_finite(tree, head) and predicates.is_past(tree, head)
    if any(map(UNIVERSAL_WORD.fullmatch, determiners)) and not (is_past or is_definite):
        is_reduced = tree.words[tree.clause(head)[0]] not in RELATIVES  # "all questions asked"
        return outer.granted(UNLIKELY) if is_reduced and not outer.is_open else outer.supposed()
    if not (outer.is_open or outer.negated) or (is_definite and is_past):
        return outer.granted()
    if is_definite:
        return outer.granted(GUESSED)
    is_supposed = outer.negated or outer.conditional or outer.modality == NECESSARY
    is_specific = not outer.negated and (tree.syntax.factuality[head] or 0) >= _SPECIFIC
    is_supposed = is_supposed and not is_specific
    return outer.supposed() if is_supposed else outer.granted(UNLIKELY)


def _may_take_a_gerund(tree: Dependencies, noun: int) -> bool:
    """Whether a noun may be the subject of a gerund: "It depends on the buyer getting a loan"."""
    is_oblique = tree.relations[noun] == "obl"
    return is_oblique and not framing.BEFORE_A_GERUND.isdisjoint(tree.marks(noun, "case"))


def _undecided(outer: Judgement) -> Judgement:
    """Return an undecided judgement without a source, for a clause that no rule shows to be true.

    ``outer`` is the judgement of the enclosing clause.
    """
    return outer.along()._replace(source=None).doubted()


def _kind(tree: Dependencies, head: int, marks: Sequence[str]) -> str | None:
    """Classify a possible complement as a "that" clause, a "to" infinitive or an "-ing" clause.

    The result is `None` for a relative clause or a purpose clause.
    """
    relation = tree.relations[head]
    is_complement = relation in ("ccomp", "xcomp", "csubj")
    if tree.syntax.relations[head] == "acl:relcl" or not (is_complement or marks):
        return None
    if predicates.is_finite(tree, head):
        return THAT if is_complement or list(marks) == ["that"] else None
    if [*predicates.auxiliaries(tree, head), tree.words[head]][0].endswith("ing"):
        return ING
    if relation == "advcl" and tree.tags[tree.heads[head] or 0] == "VERB":
        return None
    return THAT if relation == "ccomp" and "to" not in marks else TO


def _after_auxiliary(tree: Dependencies, word: int, outer: Judgement) -> Judgement:
    """Return the factuality of the infinitive after a semi-auxiliary at ``word``.

    "Going to" makes it future, "have to" and "let's" make it necessary, and "used to" passes on the
    enclosing clause's judgement, ``outer``.
    """
    form = tree.words[word]
    if form in ("going", "gon"):
        return outer._replace(future=True, basis=SETTLED)
    if form == "used":
        return outer
    if form == "had" and not (outer.is_open or outer.negated):
        return outer.along(GUESSED)
    return outer._replace(modality=NECESSARY, is_ruled_out=False)


def _implication(
    tree: Dependencies, word: int, kind: str, prepositions: Sequence[str]
) -> Implication | None:
    form = tree.words[word]
    pos = {"VERB": "v", "NOUN": "n"}.get(tree.tags[word], "")
    lemmas = (*lemmas_by_pos(form).get(pos, ()), form)
    if form in ("has", "have") and "yet" in tree.words[word : word + 2]:
        return Implication(implications.NOT_SO, implications.OPEN)
    is_aspectual = kind == TO and not inference.ASPECTUAL.isdisjoint(lemmas)
    if is_aspectual and not implications.ACTIVITIES.isdisjoint(tree.marks(word, "nsubj")):
        return implications.LEAVES_OPEN  # In "Work continues to restore power", that is the aim.
    particles = [f"+{tree.words[n]}" for n in tree.dependents(word, "compound") if n > word]
    endings = [f"+{preposition}" for preposition in prepositions] or [*particles, ""]
    keys = ((lemma + ending, kind) for ending in endings for lemma in lemmas)
    implication = next(filter(None, map(IMPLICATIONS.get, keys)), None)
    if implication and kind == TO and not implications.ONLY_IN_THE_PAST.isdisjoint(lemmas):
        is_past = predicates.is_past(tree, word) or not tree.marks(word, "aux").isdisjoint(
            ("has", "have")
        )
        return implication if is_past else implication._replace(affirmed=implications.OPEN)
    return implication


def _is_indirect_question(tree: Dependencies, head: int) -> bool:
    """Whether a clause is an indirect question that starts with a word such as "who" or "how"."""
    start = tree.clause(head)[0]
    starts_with_adverbial = any(tree.extents[n][0] == start for n in tree.dependents(head, "advcl"))
    is_direct = tree.syntax.moods[head] == QUESTION
    return tree.words[start] in INTERROGATIVES and not (is_direct or starts_with_adverbial)
