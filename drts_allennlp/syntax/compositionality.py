"""Decides whether the prover may draw conclusions from the parts of a sentence.

"Ann left early" entails "Ann left", but "Ann spilled the beans" does not entail "Ann spilled
something". A sentence that is not compositional entails only itself.
"""

from functools import partial
from itertools import pairwise

from drts_allennlp.english import hedges, inference
from drts_allennlp.meaning.dialects import PRESENT
from drts_allennlp.syntax import predicates
from drts_allennlp.syntax.conditions import conditions
from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.syntax.modifiers import modals
from drts_allennlp.text import wordnet
from drts_allennlp.text.senses import lemmas_by_pos


def is_compositional(tree: Dependencies) -> bool:
    """Return whether the prover may draw conclusions from a sentence's parts one by one.

    The idiom "Ann spilled the beans" does not entail "Ann spilled something", so the result is
    false. It is also false for a word such as "respectively", gapping, a restricting adverbial
    clause, an ambiguous scope or attachment, or a likely parse error.
    """
    words = tree.words
    has_pair = not set(pairwise(words)).isdisjoint(inference.TYING_PAIRS)
    is_gapped = "orphan" in tree.relations or any(map(partial(_is_gapped, tree), tree.leaders))
    checks = (_is_a_restriction, _has_an_unclear_choice, _has_an_unclear_noun, _is_misparsed)
    is_unclear = any(check(tree, head) for head in tree.clauses for check in checks)
    is_inseparable = has_pair or is_gapped or is_unclear or _has_idiom(tree)
    return inference.TYING.isdisjoint(words) and not is_inseparable


def _is_a_restriction(tree: Dependencies, head: int) -> bool:
    """Whether an adverbial clause may restrict a habitual or modal main clause.

    An example is "weather permitting" in "We will sail, weather permitting".
    """
    main, marks = tree.heads[head], tree.marks(head, "mark")
    if main is None or tree.relations[head] != "advcl" or marks & (hedges.GRANTING | {"to"}):
        return False
    is_habit = tree.tags[main] == "VERB" and predicates.is_finite(tree, main)
    is_habit = is_habit and predicates.tense_and_aspect(tree, main) == PRESENT
    is_habit = is_habit and predicates.form(tree, main) != predicates.ING
    is_inverted = not hedges.CONDITIONS.intersection(marks)
    return (is_habit or any(modals(tree, main))) and (is_inverted or head not in conditions(tree))


def _has_an_unclear_choice(tree: Dependencies, head: int) -> bool:
    """Whether the clause at ``head`` has an "or" whose scope the DRS does not represent.

    This is an "or" between the subjects of a copula ("the router or the modem is faulty"), or
    between the verbs of a subject with a numeral ("ten members signed or attended").
    """
    subjects = tree.dependents(head, "nsubj")
    first_conjuncts = subjects if tree.dependents(head, "cop") else []
    first_conjuncts = first_conjuncts + [head] * any(
        tree.dependents(noun, "nummod") for noun in subjects
    )
    return any(
        tree.is_disjunct(n) for word in first_conjuncts for n in tree.dependents(word, "conj")
    )


def _has_an_unclear_noun(tree: Dependencies, head: int) -> bool:
    """Whether a clause that modifies a noun has an ambiguous attachment or was misparsed.

    In "the owner of the dog that bit him", the relative clause may modify either noun. A passive
    participle, as in "the box left there", was misparsed if it has an object.
    """
    noun, start = tree.heads[head], tree.extents[head][0]
    if noun is None or tree.relations[head] != "acl":
        return False
    if tree.syntax.relations[head] != "acl:relcl":
        is_passive = predicates.form(tree, head) == predicates.ED and start == head
        return is_passive and bool(tree.dependents(head, "obj"))
    phrases = (n for n in tree.dependents(noun, "nmod") if noun < n and tree.tags[n] == "NOUN")
    is_collective = tree.words[noun] in inference.GROUPS | inference.PORTIONS
    return tree.words[start] != "," and not is_collective and any(n == start - 1 for n in phrases)


def _is_misparsed(tree: Dependencies, head: int) -> bool:
    """Whether a clause has a structure that usually indicates a wrong dependency tree.

    The signs are: two subjects; two phrases with the same preposition on either side of "and"; an
    apposition without a comma after ", and"; and an imperative before "and ... will" that was
    parsed as a subject.
    """
    subjects = [n for n in tree.dependents(head, "nsubj") if not tree.is_outer(n)]
    phrases = pairwise(tree.dependents(head, "obl"))
    is_repeated = any(
        tree.marks(phrase, "case") & tree.marks(next_phrase, "case")
        and "and" in tree.words[phrase:next_phrase]
        for phrase, next_phrase in phrases
    )
    later = (n for noun in tree.dependents(head, "obj") for n in tree.dependents(noun, "conj"))
    is_gapped = any(
        tree.words[tree.extents[n][0]] == "," and n + 1 in tree.dependents(n, "appos")
        for n in later
    )
    is_order = (
        tree.relations[0] in ("compound", "amod")
        and tree.words[0] in lemmas_by_pos(tree.words[0]).get("v", ())
        and any(tree.dependents(subject, "conj") for subject in subjects)
        and "will" in tree.marks(head, "aux")
    )
    return len(subjects) > 1 or is_repeated or is_gapped or is_order


def _is_gapped(tree: Dependencies, first: int) -> bool:
    """Whether a coordination of prepositional phrases is really a gapped clause.

    In "in Oslo on Monday and in Bergen on Friday", each conjunct consists of two phrases.
    """
    later = [n for n in tree.dependents(first, "conj") if tree.dependents(n, "case")]
    if not later or (verb := tree.heads[first]) is None:
        return False
    phrases = [*tree.dependents(verb, "obl"), *tree.dependents(first, "nmod")]
    before = {word for n in phrases if n < later[0] for word in tree.marks(n, "case")} - {"of"}
    after = (n for n in (*phrases, *tree.dependents(later[0], "nmod")) if n > later[0])
    return any(tree.marks(n, "case") & before for n in after)


def _has_idiom(tree: Dependencies) -> bool:
    """Whether a verb, its article and its object form a WordNet entry, like "spill the beans"."""
    starts = (n for n in tree.participants if tree.words[n + 1 : n + 2] in (["the"], ["a"]))
    phrases = (
        "_".join([lemma, *tree.words[verb + 1 : verb + 3]])
        for verb in starts
        for lemma in lemmas_by_pos(tree.words[verb]).get("v", ())
    )
    return any(wordnet.senses(phrase, "v") for phrase in phrases)
