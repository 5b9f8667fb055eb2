"""Interprets modifiers for logical inference, and finds the tokens of phrases and clauses."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from drts_allennlp.english import hedges, inference, verbs, word_classes
from drts_allennlp.english.determiners import ARTICLES, DEFINITES
from drts_allennlp.english.negation import NEGATIVE_WORDS, NOT
from drts_allennlp.meaning.dialects import PAST, PRESENT
from drts_allennlp.syntax import predicates
from drts_allennlp.syntax.amounts import Amounts
from drts_allennlp.syntax.dependencies import SUBJECTS, Dependencies
from drts_allennlp.syntax.outline import Outline
from drts_allennlp.syntax.words import is_correlative
from drts_allennlp.text import wordnet
from drts_allennlp.text.senses import lemmas_by_pos
from drts_allennlp.text.values import expression_at
from drts_allennlp.text.values.numbers import read_ordinal

# Dependents that say nothing of their head's referent.
FUNCTIONS = frozenset("case cc mark punct cop aux expl fixed goeswith det".split())
_OF_A_CLAUSE = frozenset("obl advmod advcl xcomp ccomp csubj nsubj obj iobj discourse".split())
_APART = frozenset("cop aux mark parataxis conj cc".split())
_MODALS = dict.fromkeys(verbs.FUTURE, "will") | dict.fromkeys(verbs.WOULD, "would")
_MODALS |= {"must": "must", "shall": "must", "should": "should", "ought": "should", "need": "must"}
_MODALS |= dict.fromkeys(("can", "ca", "could", "cannot"), "can") | {"may": "may", "might": "may"}
_DEGREE_REACH = 2  # tokens before an adjective


class Compared(NamedTuple):
    """A comparison, such as "taller than Ann".

    Attributes:
        adjective: The adjective in its base form.
        sign: ``>``, ``<`` or ``>=``.
        standard: The head of the standard of comparison ("Ann").
        tokens: The degree words that the comparison accounts for ("more", "less" or "as").
    """

    adjective: str
    sign: str
    standard: int
    tokens: list[int]


def clause_of(tree: Dependencies, token: int) -> int:
    """Return the head of the innermost clause that contains a token, or else the root."""
    while not tree.is_clause(token) and (head := tree.heads[token]) is not None:
        token = head
    return token


def clause_tokens(tree: Dependencies, head: int) -> list[int]:
    """Return the tokens of a clause, without the conjuncts that are clauses of their own."""
    later = tree.dependents(head, "conj", "parataxis")
    apart = {n for n in later if tree.is_clause(n)}
    return [head, *(n for c in tree.children[head] if c not in apart for n in tree.subtree(c))]


def predicate_tokens(tree: Dependencies, head: int) -> set[int]:
    """Return the `clause_tokens` without the tokens of the subject."""
    subjects = map(tree.subtree, tree.dependents(head, "nsubj"))
    return set(clause_tokens(tree, head)).difference(*subjects)


def phrase_tokens(tree: Dependencies, head: int) -> list[int]:
    """Return the tokens of a noun phrase, without its conjuncts or the rest of its clause."""
    skipped = _APART | (_OF_A_CLAUSE if tree.is_clause(head) else {"case"})
    children = (child for child in tree.children[head] if tree.relations[child] not in skipped)
    return [head, *(token for child in children for token in tree.subtree(child))]


def member_tokens(tree: Dependencies, member: int, members: Sequence[int]) -> set[int]:
    """Return the tokens of the conjunct ``member``, given the heads of all conjuncts, ``members``.

    In "cats and dogs from Rome", "from Rome" may modify both nouns, so it is left out of the tokens
    of "cats" even if the tree attaches it there.
    """
    return {
        token
        for token in phrase_tokens(tree, member)
        if member == members[-1] or token < members[1]
    }


def own_tokens(tree: Dependencies, modifier: int) -> list[int]:
    """Return the tokens of a modifier's subtree, without separate modifiers coordinated with it.

    For "big" in "a very big and red car", the result is "very big". A conjunct after "or" is kept.
    """
    conjuncts = [
        n for n in tree.dependents(modifier, "conj") if tree.tags[n] == tree.tags[modifier]
    ]
    is_apart = tree.tags[modifier] in ("ADJ", "ADV") and not any(map(tree.is_disjunct, conjuncts))
    skipped = {*conjuncts * is_apart, *tree.dependents(modifier, "cc", "punct")}
    return [
        modifier,
        *(n for c in tree.children[modifier] if c not in skipped for n in tree.subtree(c)),
    ]


def quantifier_scope(tree: Dependencies, noun: int) -> list[int]:
    """Return the tokens that a noun's quantifier has scope over: its clause or its predicate."""
    head = tree.heads[tree.leaders[noun]]
    if head is None or not tree.is_clause(head) or tree.leaders[noun] in tree.lists:
        return phrase_tokens(tree, noun)
    if tree.relations[noun] == "nsubj":
        shared = (n for n in tree.dependents(head, "conj") if not tree.dependents(n, *SUBJECTS))
        return [*clause_tokens(tree, head), *(n for verb in shared for n in tree.subtree(verb))]
    return list(predicate_tokens(tree, head))


def is_adverbial(tree: Dependencies, token: int) -> bool:
    """Return whether a token depends on its head as a part of a clause, not of a noun phrase.

    In "Ann is a good nurse now", this holds for "now" and "Ann", but not for "good".
    """
    return tree.relations[tree.leaders[token]] in _OF_A_CLAUSE


def is_existential(tree: Dependencies, head: int) -> bool:
    """Return whether a clause is existential, as in "There is a dog"."""
    return "there" in tree.marks(head, "expl") and tree.words[head] in (*verbs.BE, "'s")


def exists(outline: Outline, noun: int) -> bool:
    """Return whether the truth of a clause implies that the referent of ``noun`` exists.

    The object of "seek" need not exist. An event noun, such as "attack", implies that the event
    takes place only as an agent or under a word that is known to imply this, such as "launch" or
    "after".
    """
    tree, head = outline.tree, outline.tree.heads[outline.tree.leaders[noun]]
    if head is None:
        return True
    governors = {lemma for of_pos in lemmas_by_pos(tree.words[head]).values() for lemma in of_pos}
    is_agent = tree.syntax.relations[noun] == "nsubj"
    if not (is_agent or inference.INTENSIONAL.isdisjoint(governors)):
        return False
    lemmas = lemmas_by_pos(tree.words[noun]).get("n", ())
    is_event = any(wordnet.first_classes(lemma, "n", 1) & word_classes.EVENTS for lemma in lemmas)
    is_setting = outline.preposition(noun) in inference.AFTER | {"in", "at"}
    is_active = (
        is_agent and tree.tags[head] == "VERB" and inference.CALLING_OFF.isdisjoint(governors)
    )
    return not is_event or is_setting or is_active or not inference.REALISING.isdisjoint(governors)


def took_place(tree: Dependencies, noun: int) -> bool:
    """Return whether an event noun refers to a past event, because it had effects or a sequel.

    Examples are "The attack killed two men" and "They left after the attack".
    """
    verb = tree.heads[noun]
    if verb is None or tree.tags[verb] != "VERB":
        return False
    is_called_off = inference.CALLING_OFF & set(lemmas_by_pos(tree.words[verb]).get("v", ()))
    has_acted = tree.syntax.relations[noun] == "nsubj" and predicates.is_past(tree, verb)
    is_earlier = tree.marks(noun, "case") & inference.AFTER
    return not is_called_off and bool((has_acted and tree.dependents(verb, "obj")) or is_earlier)


def is_ranking(tree: Dependencies, word: int) -> bool:
    """Return whether an adjective singles out one thing, as a superlative or an ordinal does."""
    form = tree.words[word]
    is_superlative = form.endswith("est") and form not in lemmas_by_pos(form).get("a", ())[-1:]
    is_ordinal = form.endswith(("st", "nd", "rd", "th")) and read_ordinal(form) is not None
    is_most = not tree.marks(word, "advmod").isdisjoint(("most", "least"))
    return form in inference.RANKING or is_superlative or is_ordinal or is_most


def is_generic(tree: Dependencies, noun: int) -> bool:
    """Return whether a common noun is the subject of a simple present clause: "poodles bark".

    Such a subject may have a generic reading. Its determiner is not checked.
    """
    head = tree.heads[noun]
    if head is None or tree.relations[noun] != "nsubj" or tree.tags[noun] != "NOUN":
        return False
    is_ongoing = predicates.form(tree, head) == predicates.ING or "being" in tree.marks(head, "aux")
    is_present = predicates.tense_and_aspect(tree, head) == PRESENT
    return is_present and not (is_ongoing or tree.dependents(head, "expl"))


def is_measured(tree: Dependencies, noun: int, has_unit: bool) -> bool:
    """Return whether the number of ``noun`` means "exactly" rather than "at least".

    The noun must depend directly on a clause's head, and either be a unit ("weighs 5 kg") or be
    counted in a past-tense clause ("sold three cars").
    """
    head = tree.heads[noun]
    is_argument = head is not None and tree.is_clause(head) and noun not in tree.lists
    return is_argument and (has_unit or predicates.tense_and_aspect(tree, noun) == PAST)


def rates(outline: Outline, noun: int) -> Iterator[str]:
    """Yield the words that make an amount a rate or otherwise change what it measures.

    Examples are "share" in "$5 a share" and "square" in "5 square feet".
    """
    tree = outline.tree
    words, head = tree.words, clause_of(tree, noun)
    end = tree.core(noun)[1]
    following = words[end : end + 2]
    is_rate = following[:1] in (["a"], ["an"], ["/"], ["every"]) and len(following) > 1
    yield from following[1:] if is_rate and tree.tags[end + 1] in ("NOUN", "ADJ") else ()
    for token in clause_tokens(tree, head):
        if expression_at(outline.values, token):
            continue
        if words[token] == "per" and token > noun:
            yield words[tree.heads[token] or token]
        elif words[token] in inference.RELATIVISING and (
            tree.relations[token] != "det" or token == end
        ):
            yield words[token]


def is_joint(outline: Outline, verb: int, noun: int) -> bool:
    """Return whether coordinated subjects may have a collective reading.

    In "A and B earned $5", each conjunct may have earned only a share of the amount.
    """
    tree = outline.tree
    leader = tree.leaders[noun]
    if leader not in tree.lists or tree.is_disjunct(tree.lists[leader][-1]):
        return False
    others = (n for n in tree.dependents(verb, "obj", "nsubj") if n != leader)
    return any(
        n in tree.lists or tree.dependents(n, "nummod") or expression_at(outline.values, n)
        for n in others
        if tree.relations[leader] == "nsubj"
    )


def is_exception(tree: Dependencies, conjunct: int) -> bool:
    """Return whether a conjunct is an exception to the first conjunct: "everyone but Tom"."""
    is_contrast = tree.marks(conjunct, "cc") == {"but"} and not tree.marks(conjunct, "advmod")
    return is_contrast and tree.leaders[conjunct] != conjunct


def excluded_from(tree: Dependencies, conjunct: int) -> int | None:
    """Return the noun that a negated conjunct contrasts with, or `None`.

    For "zinc" in "copper but not zinc", the result is "copper".
    """
    is_denied = tree.relations[conjunct] == "conj" and tree.marks(conjunct, "advmod", "cc") & NOT
    return tree.heads[conjunct] if is_denied and not tree.is_clause(conjunct) else None


def is_restatement(outline: Outline, head: int, apposition: int) -> bool:
    """Return whether an apposition refers to the same entity as its head.

    A name after a name may be a location ("Paris, Texas"), so it counts only if it is an
    abbreviation in brackets.
    """
    tree = outline.tree
    if (
        tree.tags[apposition] == tree.tags[head] == "PROPN"
        and tree.relations[apposition] == "appos"
    ):
        return (
            tree.words[tree.extents[apposition][0]] == "(" and outline.tokens[apposition].isupper()
        )
    is_distinct = tree.dependents(apposition, "case", "nummod") or tree.tags[apposition] in (
        "PRON",
        "NUM",
    )
    return not is_distinct and len(tree.members(tree.leaders[apposition])) == 1


def date(tree: Dependencies, amounts: Amounts, noun: int) -> str | None:
    """Return the value of a phrase that is only a date or a time of day, or else `None`."""
    amount = amounts.of(noun, noun, noun + 1)
    if not amount or not isinstance(amount.value, str):
        return None
    rest = {tree.relations[n] for n in tree.subtree(noun) if not amount.start <= n < amount.end}
    return amount.value if rest <= {"case", "punct", "det"} else None


def degree_words(tree: Dependencies, adjective: int) -> list[int]:
    """Return the adverbs right before an adjective after "be", as in "is very small"."""
    first = max([adjective - _DEGREE_REACH, *tree.dependents(adjective, "cop")])
    adverbs = tree.dependents(adjective, "advmod") if tree.tags[adjective] == "ADJ" else ()
    skipped = NEGATIVE_WORDS | hedges.HEDGES | inference.IDLE - {"too"} | {"all", "both"}
    return [n for n in adverbs if first <= n < adjective and tree.words[n] not in skipped]


def has_complement(tree: Dependencies, adjective: int) -> bool:
    """Return whether an adjective has a complement.

    A complement is a measure, a clause, or a prepositional phrase other than a place or a time.
    """
    phrases = (n for n in tree.dependents(adjective, "obl") if n >= adjective - 1)
    has_phrase = any(tree.marks(n, "case").isdisjoint(inference.OF_ANY_STATE) for n in phrases)
    return has_phrase or bool(tree.dependents(adjective, "xcomp", "csubj"))


def comparison(outline: Outline, head: int) -> Compared | None:
    """Return the comparison that an adjective heads, or `None`.

    Examples are "is taller than Ann" and "is as tall as Ann".
    """
    tree = outline.tree
    adverbs = {tree.words[n]: n for n in degree_words(tree, head)}
    standards = (
        n for word in (head, *adverbs.values()) for n in tree.dependents(word, "obl", "advcl")
    )
    mark = "as" if "as" in adverbs else "than"
    standard = next((n for n in standards if outline.preposition(n) == mark), None)
    if standard is None or tree.is_clause(standard) or not adverbs.keys() <= {"more", "less", "as"}:
        return None
    form = tree.words[head]
    adjective = form if adverbs else lemmas_by_pos(form).get("a", (form,))[-1]
    sign = ">=" if "as" in adverbs else "<" if "less" in adverbs else ">"
    return Compared(adjective, sign, standard, list(adverbs.values()))


def modals(tree: Dependencies, head: int) -> Iterator[tuple[str, bool]]:
    """Yield each modal of a clause in a normalised form, and whether it expresses possibility.

    For example, "going to" is normalised to "will".
    """
    above, auxiliaries = tree.heads[head], predicates.auxiliaries(tree, head)
    is_complement = tree.relations[head] == "xcomp" and above not in tree.participants
    if above is not None and is_complement and tree.tags[above] == "VERB":
        yield from modals(tree, above)
        word = tree.words[above]
        is_denied = not NEGATIVE_WORDS.isdisjoint(tree.marks(above, "advmod"))
        name = "will" if word in ("going", "gon") else "must" if word in verbs.HAVE_TO else word
        yield (f"{name} to", True) if is_denied else (name, False)
    for auxiliary in auxiliaries:
        if auxiliary in _MODALS and (
            auxiliary != "'d" or predicates.form(tree, head) != predicates.ED
        ):
            yield _MODALS[auxiliary], auxiliary in verbs.POSSIBILITY


def meaningful_tokens(tree: Dependencies) -> set[int]:
    """Return the tokens that a DRS must account for.

    Function words are left out, and so are words such as "also" that do not change the claim.
    """

    def is_idle(token: int, word: str) -> bool:
        relation, tag = tree.relations[token], tree.tags[token]
        is_function = relation in FUNCTIONS and (
            relation != "det" or word in ARTICLES | DEFINITES | NEGATIVE_WORDS
        )
        is_auxiliary = tag == "VERB" and tree.is_clause(token) and token not in tree.participants
        is_marker = (
            tag in ("PUNCT", "INTJ", "PART", "AUX")
            or tree.syntax.relations[token] == "compound:prt"
        )
        adds_no_content = word in inference.IDLE | NEGATIVE_WORDS or is_correlative(
            tree.words, token
        )
        adds_no_content |= is_no_longer(tree, token)
        return (
            is_function
            or is_auxiliary
            or is_marker
            or adds_no_content
            or tree.antecedent(token) != token
        )

    return {token for token, word in enumerate(tree.words) if not is_idle(token, word)}


def is_no_longer(tree: Dependencies, token: int) -> bool:
    """Return whether a token is the second word of "no longer", which only negates."""
    return token > 0 and tree.words[token - 1 : token + 1] == ["no", "longer"]


def is_in_view(tree: Dependencies, token: int) -> bool:
    """Return whether a token's clause has a present-tense "be" as its verb or an auxiliary.

    Such a clause, like "A man is singing", is taken to describe a visible scene.
    """
    head = clause_of(tree, token)
    verb_words = {tree.words[head], *predicates.auxiliaries(tree, head)}
    return not verbs.PRESENT_BE.isdisjoint(verb_words)


def is_elliptic(tree: Dependencies, head: int) -> bool:
    """Return whether a clause leaves out its verb, as "so did Bill" and "Bill has too" do."""
    is_auxiliary = tree.words[head] in verbs.AUXILIARIES - verbs.BE
    is_compared = tree.relations[head] == "acl" or "than" in tree.marks(head, "mark")
    is_bare = tree.tags[head] in ("VERB", "AUX") and not tree.dependents(
        head, "obj", "xcomp", "ccomp"
    )
    return is_auxiliary and is_bare and not is_compared
