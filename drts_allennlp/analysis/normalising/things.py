"""Builds the conditions of noun phrases: their nouns, names, pronouns, amounts and modifiers."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from drts_allennlp.analysis.drs import (
    EXISTS,
    PERSON,
    Amount,
    Concept,
    Condition,
    Mention,
    Name,
    Operator,
    Predicate,
    Scope,
)
from drts_allennlp.analysis.normalising.draft import Draft, implied
from drts_allennlp.analysis.normalising.lexicon import Lexicon
from drts_allennlp.coreference.first_names import is_first_name
from drts_allennlp.english import inference, pronouns
from drts_allennlp.english.nouns import TITLES
from drts_allennlp.meaning import Constant
from drts_allennlp.meaning.dialects import NAME, concept_of
from drts_allennlp.meaning.grounding.words import name_of
from drts_allennlp.syntax import modifiers, quantifiers
from drts_allennlp.syntax.links import Link, LinkKind
from drts_allennlp.syntax.outline import Outline
from drts_allennlp.text import wordnet
from drts_allennlp.text.constants import homeland
from drts_allennlp.text.senses import lemmas_by_pos
from drts_allennlp.text.values import Expression

PARADIGMS = {form: paradigm.subject for paradigm in pronouns.PARADIGMS for form in paradigm.forms}
_NOUNS = {"he": [PERSON, Concept("male", "n")], "she": [PERSON, Concept("female", "n")]}
_NOUNS |= {"i": [PERSON], "we": [PERSON], "you": [PERSON]}
_PERSONS = pronouns.INDEFINITE_PERSONS | {"no-one", "noone", "who", "whoever", "people"}
_THINGS = pronouns.INDEFINITE_THINGS | {"none", "all", "some", "any", "both", "each", "neither"}
_PLAIN = (quantifiers.THE, quantifiers.BARE)


def predicate(concept: Concept, referent: int) -> Predicate:
    """Return the condition that a concept holds of a referent, with no WordNet sense number."""
    return Predicate(str(concept), (referent,), concept)


def pronoun_conditions(form: str, referent: int) -> Scope:
    """Return the presupposed conditions of a personal pronoun whose subject form is ``form``.

    "He" gives a predicate ``'he``, so that "he" in a claim matches the referent of "he" in the
    premise. It also implies that the referent is a male person.
    """
    nouns = (predicate(noun, referent) for noun in _NOUNS.get(form, ()))
    return Scope(Operator.PRESUPPOSED, (Predicate(f"'{form}", (referent,)), implied(*nouns)))


def name_conditions(lexicon: Lexicon, head: int, tokens: list[int]) -> Iterator[Condition]:
    """Yield the conditions for the name at ``head``.

    For a person's name, they imply that the referent is a person and that any title applies:
    "President Obama" is a president.
    """
    word, referent = lexicon.words[head], lexicon.referent(head)
    words = tuple(lexicon.tokens[n].rstrip(".") for n in tokens if lexicon.tokens[n][0].isalnum())
    words = words or tuple(lexicon.tokens[n] for n in tokens or [head])
    for atom in word.atoms:  # A name that differs from the text is a correction, so use it.
        is_name = atom.relation == NAME or (len(word.atoms) == 1 and not concept_of(atom).pos)
        stated = tuple(name_of(atom).lower().replace("_", " ").split())
        is_spelt = stated and any(
            written.startswith(part[:3]) for written in words for part in stated
        )
        if is_name and stated and not (is_spelt or any(map(homeland, words))):
            words = stated
    first = next((n for n, part in enumerate(words) if is_first_name(part)), None)
    is_person = first is not None and (first == 0 or first < len(words) - 1)
    is_person |= not TITLES.isdisjoint(words[:1])
    is_person |= any(concept_of(a).lemma in ("male", "female", "person") for a in word.atoms)
    yield Name(words, (referent,), is_person)
    titles = (Concept(part, "n") for part in words[: first or 0] if wordnet.is_person(part))
    if is_person:
        nouns = implied(*(predicate(noun, referent) for noun in (PERSON, *titles)))
        yield Scope(Operator.PRESUPPOSED, (nouns,))


class Things:
    """Adds the conditions of a sentence's noun phrases to its DRS boxes.

    ``draft`` holds the boxes under construction, and ``outline`` is the syntactic analysis.

    Attributes:
        mentions: The phrases that refer to particular entities, keyed by head token.
        partitives: Maps the noun of a partitive to the word for the part: "men" to "some" in "some
            of the men".
    """

    def __init__(self, draft: Draft, outline: Outline) -> None:
        self._draft, self._outline, self._tree = draft, outline, outline.tree
        self._lexicon = lexicon = draft.lexicon
        self.quantifier = cache(
            lambda head: quantifiers.quantifier(outline.tree, lexicon.amounts, head)
        )
        self.mentions: dict[int, Mention] = {}
        self.partitives: dict[int, int] = {}

    def referent(self, token: int) -> int:
        """Return a word's referent. In "some of the men", "men" has the referent of "some"."""
        return self._lexicon.referent(self.partitives.get(token, token))

    def is_name(self, head: int) -> bool:
        """Return whether a token heads a name. "A Swede" and "two Fords" are not names."""
        quantifier = self.quantifier(head)
        return (
            self._tree.tags[head] == "PROPN"
            and quantifier.kind in _PLAIN
            and quantifier.size is None
        )

    def add(self, head: int) -> None:
        """Add the conditions of a noun phrase, except for its modifiers."""
        draft, tree, quantifier = self._draft, self._tree, self.quantifier(head)
        noun, referent, form = quantifier.noun, self.referent(head), tree.words[head]
        if noun != head and (noun not in self._lexicon.words or tree.tags[noun] == "PRON"):
            noun, quantifier = head, quantifier._replace(used=quantifier.used - {quantifier.noun})
        tokens = [n for n, unit in enumerate(self._outline.units) if unit == noun]
        parts = [n for n in tokens if n == noun or tree.relations[n] not in modifiers.FUNCTIONS]
        parts = [n for n in parts if n == noun or tree.tags[n] != "PRON"]
        draft.covered.update(quantifier.used, tokens)
        draft.anchor(head, draft.box_of(head))
        if noun != head:
            self.partitives[noun] = head
            draft.anchor(noun, draft.box_of(head))
        amount = self._lexicon.amounts.of(head, head, head + 1)
        if tree.tags[head] == "PRON" and form in PARADIGMS:
            self._pronoun(head, PARADIGMS[form], referent)
        elif self.is_name(head) and not (amount and (amount.parts or amount.unit)):
            draft.add(head, *name_conditions(self._lexicon, head, parts))
        else:
            draft.add(noun, *self._noun(noun, referent, quantifier, parts))
            if any(tree.tags[n] == "PROPN" for n in parts if n != noun and not amount):
                # A common noun may end a name, as in "the Oslo Peace Agreement".
                draft.add(noun, Predicate(self._lexicon.text(parts), (referent,)))
            draft.add(head, *self._amounts(head, referent, quantifier))
            self._mention(head, referent, quantifier)
        if modifiers.exists(self._outline, head):
            draft.add(head, implied(Predicate(EXISTS, (referent,))))

    def _pronoun(self, head: int, form: str, referent: int) -> None:
        """Add the conditions of a personal pronoun, and record the pronoun in ``mentions``.

        If the antecedent is in the same sentence, the conditions are only implied, or are left out.
        So the claim "Kim lost his hat" needs no proof that Kim is male.
        """
        graph, sentence = self._lexicon.graph, self._lexicon.sentence
        others = graph.mentions(self._lexicon.words[head])
        nouns = [w.token for w in others if w.sentence == sentence and not graph.is_pronoun(w)]
        conditions = pronoun_conditions(form, referent)
        if not nouns:
            self._draft.add(head, conditions)
        elif all(self._tree.is_definite(n) or not self._draft.box_of(n).outer for n in nouns):
            self._draft.add(
                head, conditions._replace(conditions=(implied(*conditions.conditions),))
            )
        self.mentions[head] = Mention(referent, form, frozenset(), True)

    def add_modifier(self, link: Link, referent: int) -> None:
        """Add the conditions that an adjective, an adverb or a compound noun puts on a referent.

        ``link`` is the dependency from the modified word to the modifier.
        """
        draft, tree, lexicon = self._draft, self._tree, self._lexicon
        head, word, form = link.head, link.dependent, tree.words[link.dependent]
        tokens = modifiers.own_tokens(tree, word)
        draft.covered.update(tokens)
        box = draft.inner(head, word) if word in lexicon.words else None
        keys, conditions = list(self._contextual_names(link)), list[Condition]()
        if form in inference.IDLE or modifiers.is_no_longer(tree, word):
            return
        head_word = lexicon.words.get(head)  # One concept may stand for both words of a compound.
        has_concept = word in lexicon.words or (
            head_word is not None and word in head_word.atom.tokens
        )
        if len(tokens) > 1 or link.kind is LinkKind.NUMBER or not has_concept:
            keys.append(lexicon.text(tokens))
        others = (tree.words[n] for n in tokens if n != word)
        is_of_a_role = form in inference.RELATIVE and tree.dependents(head, "cop")
        if is_of_a_role and tree.words[head] not in inference.WITHOUT_A_ROLE:
            # "Len is a heavy smoker" does not say that Len is heavy.
            keys.append(lexicon.key("for its kind", [word, head]))
        elif has_concept and inference.INTENSIFIERS.issuperset(others):
            conditions.append(lexicon.predicate(word, referent, is_property=True))
        elif link.kind is LinkKind.COMPOUND and not tree.dependents(word, "conj"):
            conditions.append(implied(lexicon.predicate(word, referent, is_property=True)))
        if tree.tags[word] == "PROPN" and word in lexicon.words and link.kind is LinkKind.COMPOUND:
            name = name_conditions(lexicon, word, tokens)
            conditions.append(implied(*name, Predicate("of", (referent, lexicon.referent(word)))))
        conditions += (Predicate(key, (referent,)) for key in keys)
        draft.add(word, *conditions, box=box or draft.box_of(head))

    def _contextual_names(self, link: Link) -> Iterator[str]:
        """Yield predicate names that tie a context-dependent modifier to the words around it.

        A small elephant is not a small animal, so "small" gives a name that includes "elephant". A
        superlative includes its whole phrase, and "only" its whole clause.
        """
        tree, key, (_, head, word, _) = self._tree, self._lexicon.key, link
        if tree.words[word] in inference.OF_SIZE and link.kind is LinkKind.ADJECTIVE:
            yield key("for its kind", [word, head])
        if tree.words[word] in inference.FOCUSING:
            yield self._lexicon.text(tree.subtree(modifiers.clause_of(tree, head)))
        elif link.kind is LinkKind.ADJECTIVE and modifiers.is_ranking(tree, word):
            whole = self.partitives.get(head, head)  # "one of the richest men" is not the richest
            yield key("rank", modifiers.phrase_tokens(tree, whole))

    def _noun(
        self, noun: int, referent: int, quantifier: quantifiers.Quantifier, parts: list[int]
    ) -> Iterator[Condition]:
        tree, lexicon, form = self._tree, self._lexicon, self._tree.words[noun]
        amount = lexicon.amounts.of(noun, noun, noun + 1)
        if amount and quantifier.size is None:  # a date, a ratio, or what could not be read
            text = lexicon.text(range(amount.start, amount.end))
            self._draft.covered.update(range(amount.start, amount.end))
            yield Predicate(
                f"'{amount.value}" if amount.is_moment and amount.value else text, (referent,)
            )
            if amount.is_moment or amount.start <= noun < max(
                p.end for p in amount.parts or [amount]
            ):
                return
        before = [n for n in tree.dependents(noun, "amod", "compound") if n < noun]
        doubting = next((n for n in before if tree.words[n] in inference.DOUBTING), None)
        is_a_number = (
            noun in quantifier.used and quantifier.size is not None and noun not in self.partitives
        )
        if quantifier.unit or (is_a_number and form != "one"):
            yield predicate(Concept(quantifier.unit or "number", "n"), referent)
        elif form in _PERSONS or (form == "one" and "no" in tree.marks(noun, "det")):
            yield predicate(PERSON, referent)
        elif doubting is not None:  # A former pilot is no pilot.
            later = [n for n in before if n >= doubting]
            self._draft.covered.update(n for word in later for n in tree.subtree(word))
            yield Predicate(lexicon.key("so-called", [*later, noun]), (referent,))
            if tree.words[doubting] in ("former", "ex") and tree.dependents(noun, "cop"):
                now = [lexicon.predicate(n, referent, n != noun) for n in (*later[1:], noun)]
                yield implied(Scope(Operator.NOT, tuple(now)))
        elif tree.tags[noun] == "PROPN" and len(parts) == 1:
            yield predicate(Concept(lemmas_by_pos(form).get("n", (form,))[-1], "n"), referent)
        elif tree.tags[noun] == "PROPN":
            yield Predicate(lexicon.text(parts), (referent,))
        elif form not in _THINGS:
            yield from self._common_noun(noun, referent, before)

    def _common_noun(self, noun: int, referent: int, before: list[int]) -> Iterator[Condition]:
        """Yield the conditions of a common noun, whose preceding modifiers are ``before``.

        If the noun ends a compound that WordNet lists, such as "hot dog", the result is the same
        whether the DRS has one concept for the compound or two.
        """
        lexicon, condition = self._lexicon, self._lexicon.predicate(noun, referent)
        concept, (_, start, end) = lexicon.concept(noun), lexicon.words[noun].extent
        first, _, last = concept.lemma.rpartition("_")
        whole = concept if first else Concept(f"{lexicon.tokens[noun - 1]}_{last}", "n")
        if not ((first or noun - 1 in before) and wordnet.senses(*whole)):
            self._draft.covered.update(range(start, end))
            yield condition
        elif _is_a_kind(whole, Concept(last, "n")) and end - 1 == noun:
            yield predicate(Concept(last, "n"), referent) if first else condition
            yield implied(condition if first else predicate(whole, referent))
        else:  # A hot dog is no dog.
            self._draft.covered.update(range(start, end) if first else [noun - 1])
            yield condition if first else predicate(whole, referent)

    def _amounts(
        self, head: int, referent: int, quantifier: quantifiers.Quantifier
    ) -> Iterator[Condition]:
        tree, key = self._tree, self._lexicon.key
        for mark in quantifier.marks:
            name = (
                key(mark, modifiers.phrase_tokens(tree, quantifier.noun))
                if mark in inference.SHARES
                else f"'{mark}"
            )
            yield Predicate(name, (referent,))
        if quantifier.kind == quantifiers.FEW:
            yield Predicate("'more than a few", (referent,))
        if quantifier.size is None:
            yield implied(
                *[Amount(">=", (referent,), Fraction(1))] * (quantifier.kind == quantifiers.SOME)
            )
            return
        amount = self._lexicon.amounts.of(head, head, head + 1)
        size = self._corrected(amount, quantifier.size) if amount else quantifier.size
        dimension = " per ".join(["size", *modifiers.rates(self._outline, quantifier.noun)])
        if quantifier.upper is not None:
            yield Amount("<=", (referent,), quantifier.upper, dimension)
            yield Predicate(f"'{size} to {quantifier.upper}", (referent,))
        if size or quantifier.bound != "=":  # "Fewer than ten" is that no group has ten or more.
            sign = {"<": ">=", "<=": ">", "exactly": "="}.get(quantifier.bound, quantifier.bound)
            is_whole = quantifier.bound == "exactly" or modifiers.is_measured(
                tree, head, bool(quantifier.unit)
            )
            yield Amount(sign, (referent,), size, dimension, is_whole and sign == "=")
        if quantifier.bound == "=" and size > 2:
            yield implied(Predicate("'several", (referent,)), Predicate("'few", (referent,)))
        if quantifier.bound == "exactly" or quantifier.unit == "percent":
            top = head if quantifier.unit == "percent" else modifiers.clause_of(tree, head)
            yield Predicate(key("share", set(tree.subtree(top)) - quantifier.used), (referent,))
        if (
            quantifier.unit == "dollar" or quantifier.currency
        ):  # A bare "$" may repeat "US$", but not "HK$".
            yield Predicate(f"'{quantifier.currency or '$'}", (referent,))
            yield implied(*[Predicate("'$", (referent,))] * (quantifier.currency == "USD"))

    def _corrected(self, amount: Expression, size: Fraction) -> Fraction:
        """Return the ``size`` read from the text, rescaled if the DRS has a different number.

        So a number that was corrected in the DRS overrides the number in the text.
        """
        units = {self._outline.units[token] for token in range(amount.start, amount.end)}
        words = filter(None, map(self._lexicon.words.get, units))
        lasts = (atom.arguments[-1] for word in words for atom in word.atoms)
        stated = {c.value for c in lasts if isinstance(c, Constant) and c.value.isdecimal()}
        is_other = len(stated) == len(amount.parts) == 1 and str(amount.value) not in stated
        if not (is_other and isinstance(amount.value, int) and amount.value):
            return size
        return size * int(stated.pop()) / amount.value

    def _mention(self, head: int, referent: int, quantifier: quantifiers.Quantifier) -> None:
        tree, lexicon = self._tree, self._lexicon
        is_plain = (
            not quantifier.marks
            and quantifier.noun == head
            and "some" not in tree.marks(head, "det")
        )
        is_plain = is_plain and quantifier.size != 1
        if is_plain and tree.tags[head] == "NOUN":
            tokens = set(modifiers.phrase_tokens(tree, head)) - quantifier.used
            lemmas = frozenset(lexicon.concept(n).lemma for n in tokens if n in self._outline.words)
            is_definite = quantifier.kind == quantifiers.THE
            self.mentions[head] = Mention(
                referent, lexicon.concept(head).lemma, lemmas, is_definite
            )


def _is_a_kind(compound: Concept, head: Concept) -> bool:
    table = wordnet.table()
    hypernyms = table.ancestors[table.synsets[list(wordnet.senses(*compound))], 1:].ravel().tolist()
    return any(table.synsets[sense] in hypernyms for sense in wordnet.senses(*head)[:3])
