"""What a noun or a name, with its modifiers, says of a referent."""

from collections.abc import Sequence

from drts_allennlp.coreference.first_names import is_first_name
from drts_allennlp.english import inference, pronouns
from drts_allennlp.english.nouns import TITLES
from drts_allennlp.meaning.dialects import PRESENT
from drts_allennlp.reasoning.logic import quantifiers
from drts_allennlp.reasoning.logic.discourse import Context, name_term
from drts_allennlp.reasoning.logic.formulas import ACTUAL, Granted, Term, atom
from drts_allennlp.reasoning.logic.wording import FUNCTIONS, OBJECT, PERSON, SUBJECT, Wording, role
from drts_allennlp.reasoning.readings import Concept
from drts_allennlp.text import wordnet
from drts_allennlp.text.senses import lemmas_by_pos
from drts_allennlp.text.values.numbers import read_ordinal

_PERSONS = pronouns.INDEFINITE_PERSONS | {"no-one", "noone", "who", "whoever"}
_THINGS = pronouns.INDEFINITE_THINGS | {"none", "all", "some", "any", "both", "each", "neither"}
_PLAIN = (quantifiers.THE, quantifiers.BARE)
_OF_A_PREDICATE = FUNCTIONS | {"nsubj", "appos", "advmod", "advcl"}


class Descriptions(Wording):
    """Adds the conditions of nouns, names and adjectives."""

    def describe(self, noun: int, term: Term, at: Context) -> None:
        """Add what a noun and its modifiers say of a referent."""
        tree = self.tree
        self.terms[noun] = ([term], at)
        self.covered.add(noun)
        self._value_as_written(noun, term, at)
        children = [n for n in tree.children[noun] if tree.relations[n] not in FUNCTIONS]
        children = [child for child in children if child not in self.used]
        if self.is_name(noun):
            name, parts = self.name(noun, at)
            at.box.add(f"(= {term} {name})")
        else:
            parts = self._noun(noun, term, at, children)
        for other in filter(self.is_exception, tree.dependents(noun, "conj")):
            self._excepting(other, term, at)
        for child in children:
            if child not in parts:
                self.modifier(child, noun, term, at)

    def _value_as_written(self, noun: int, term: Term, at: Context) -> None:
        """Add what the size of a referent leaves out of its value expression.

        That is the currency, or all the characters of a range, a ratio or an unread expression.
        """
        amount = self.amounts.of(noun, noun, noun + 1) or self.amounts.measuring(noun)
        found, tokens = self.quantifier(noun), self.reading.tokens[self.sentence]
        if amount and found.size is None:
            at.box.add(
                atom(f"'{''.join(tokens[amount.start : amount.end]).lower()}", at.world, term)
            )
        elif found.unit == "dollar" or found.currency:
            at.box.add(atom(f"currency {found.currency or '$'}", at.world, term))
            if found.currency == "USD":  # A bare "$" may repeat "US$", but not "HK$".
                at.box.add(Granted(atom("currency $", at.world, term)))

    def is_exception(self, conjunct: int) -> bool:
        """Return whether a conjunct is left out of the one before it: "everyone but Tom"."""
        tree = self.tree
        is_contrast = tree.marks(conjunct, "cc") == {"but"} and not tree.marks(conjunct, "advmod")
        return is_contrast and tree.leaders[conjunct] != conjunct

    def is_name(self, head: int) -> bool:
        """Return whether a token heads a name. "A Swede" and "two Fords" are none."""
        if self.tree.tags[head] != "PROPN":
            return False
        return self.quantifier(head).kind in _PLAIN and self.quantifier(head).size is None

    def name(self, head: int, at: Context) -> tuple[Term, set[int]]:
        """Return a name's individual, and the dependents of its head that are parts of it.

        A person's title, such as "President", is granted of that person.
        """
        tree = self.tree
        parts = {child for child in tree.children[head] if self._is_of_a_name(child, head)}
        tokens = sorted([head, *(n for part in parts for n in tree.subtree(part))])
        self.covered.update(tokens)
        words = tuple(tree.words[n].rstrip(".") for n in tokens if tree.tags[n] != "PUNCT")
        first = next((n for n, word in enumerate(words) if is_first_name(word)), None)
        is_person = (
            first is not None
            and (first == 0 or first < len(words) - 1)
            and "of" not in words[first:]
        )
        is_person |= words[0] in TITLES or self.reading.is_person(self.sentence, [head])
        self.discourse.names[words], term = is_person, name_term(words)
        titles = (Concept(word, "n") for word in words[: first or 0] if wordnet.is_person(word))
        for concept in (PERSON, *titles) if is_person else ():
            at.box.add(Granted(self.said(concept, term, at._replace(world=ACTUAL))))
        return term, parts

    def quality(self, word: int, term: Term, at: Context) -> None:
        """Add what an adjective or an adverb says of a referent, with the words below it."""
        tree = self.tree
        own = [
            n for n in tree.children[word] if tree.relations[n] not in FUNCTIONS - {"fixed", "case"}
        ]
        own = [child for child in own if child not in self.used]
        if all(tree.words[child] in inference.INTENSIFIERS for child in own):
            at.box.add(self.said(word, term, at))
        if own:
            self.opaque([word, *(n for child in own for n in tree.subtree(child))], term, at)

    def modifier(self, child: int, noun: int, term: Term, at: Context) -> None:
        """Add what one dependent of a noun says of its referent."""
        tree, relation, word = self.tree, self.tree.relations[child], self.tree.words[child]
        if relation == "amod" and word in inference.RELATIVE and tree.dependents(noun, "cop"):
            self.keyed("for its kind", [child, noun], term, at)
        if word in inference.FOCUSING:
            self.keyed(word, tree.subtree(self.clause_of(noun)), term, at)
        elif relation == "amod" and self._is_ranking(child):
            own = (n for n in tree.children[noun] if tree.relations[n] not in _OF_A_PREDICATE)
            self.keyed("rank", [noun, *(n for head in own for n in tree.subtree(head))], term, at)
        elif relation in ("amod", "compound") and child < noun and not tree.children[child]:
            self._word_before(child, noun, term, at)
        elif relation == "acl":
            self.relative(child, noun, term, at)
        elif relation in ("nmod", "obl") or (relation == "compound" and self.is_name(child)):
            self._phrase_beside(child, noun, term, at)
        elif relation == "appos":
            self._apposition(child, noun, term, at)
        elif relation == "amod" and not any(map(tree.is_disjunct, tree.dependents(child, "conj"))):
            for adjective in (child, *tree.dependents(child, "conj")):
                self.quality(adjective, term, at)
        elif relation == "compound" and self.is_name(noun):  # as in "chief nurse Keller"
            self.describe(child, term, at)
        elif word not in ("the", "a", "an"):
            if relation == "compound" and not tree.dependents(child, "conj"):
                at.box.add(Granted(self._as_modifier(child, term, at)))
            self.opaque(tree.subtree(child), term, at)

    def _is_of_a_name(self, child: int, head: int) -> bool:
        """ "Bank of England" is one name, and so is "New York"; "Ann Lee of Leeds" is not."""
        tree, relation = self.tree, self.tree.relations[child]
        is_title = tree.syntax.relations[child] == "nmod:desc"
        if relation == "nmod" and not is_title:
            if tree.marks(child, "case") != {"of"} or is_first_name(tree.words[head]):
                return False
        elif relation not in ("compound", "nummod", "amod") and not is_title:
            return relation == "flat"
        written = self.reading.tokens[self.sentence]
        return all(
            tree.tags[n] in ("PROPN", "NUM", "PUNCT", "ADP", "DET", "CCONJ") or written[n].istitle()
            for n in tree.subtree(child)
        )

    def _noun(self, noun: int, term: Term, at: Context, children: Sequence[int]) -> set[int]:
        """Add a noun's own predicate, and return the dependents that have gone into it."""
        tree, word, found = self.tree, self.tree.words[noun], self.quantifier(noun)
        if found.unit or (noun in found.used and found.size is not None and word != "one"):
            at.box.add(self.said(Concept(found.unit or "number", "n"), term, at))
        elif word in _PERSONS or (word == "one" and "no" in tree.marks(noun, "det")):
            at.box.add(self.said(PERSON, term, at))
        elif word not in _THINGS:
            before = [n for n in children if n < noun and tree.relations[n] in ("amod", "compound")]
            return self._common_noun(noun, term, at, before)
        return set()

    def _common_noun(self, noun: int, term: Term, at: Context, before: Sequence[int]) -> set[int]:
        tree, word, concept = self.tree, self.tree.words[noun], self.concept(noun)
        if word == "people":
            concept = PERSON
        elif tree.tags[noun] == "PROPN":
            concept = Concept(lemmas_by_pos(word).get("n", (word,))[-1], "n")
        elif word in ("one", "ones"):  # as in "a blue one"
            earlier = (
                mention.head for mention in reversed(self.discourse.mentions) if mention.words
            )
            concept = Concept(next(earlier, word), "n")
        if (
            doubting := next((n for n in before if tree.words[n] in inference.DOUBTING), None)
        ) is not None:
            later = [n for n in before if n > doubting]
            self.keyed("so-called", [doubting, *later, noun], term, at)
            if tree.words[doubting] in inference.NO_LONGER and tree.dependents(noun, "cop"):
                modifiers = (self._as_modifier(n, term, at) for n in later)
                at.box.granted().negated().add(self.said(concept, term, at), *modifiers)
            return {doubting, *later}
        whole = Concept(f"{tree.words[noun - 1]}_{concept.lemma}", "n")
        if noun - 1 in before and not tree.children[noun - 1] and wordnet.senses(*whole):
            if not _is_a_kind(whole, concept):  # A hot dog is no dog.
                self.covered.add(noun - 1)
                at.box.add(self.said(whole, term, at))
                return {noun - 1}
            at.box.add(Granted(self.said(whole, term, at)))
        at.box.add(self.said(concept, term, at))
        return set()

    def _as_modifier(self, word: int, term: Term, at: Context) -> str:
        concept = self.concept(word)
        self.discourse.supposed.update([concept] * at.is_negative)
        return atom(str(concept) if concept.pos == "a" else f"{concept} modifier", at.world, term)

    def _word_before(self, word: int, noun: int, term: Term, at: Context) -> None:
        """Two parses may differ in what kind of word stands before a noun, so the word will do."""
        tree, spelt = self.tree, atom(f"'{self.tree.words[word]}", at.world, term)
        meant, same = at.box.alternatives(2)
        if tree.tags[word] == "VERB":
            self.relative(word, noun, term, at._replace(box=meant))
        elif tree.tags[word] == "PROPN":
            self.relation(word, [term], at._replace(box=meant), "of")
        else:
            is_title = self.is_name(noun) and tree.tags[word] == "NOUN"
            meant.add((self.said if is_title else self._as_modifier)(word, term, at))
        same.add(spelt)
        self.terms[noun] = ([term], at)
        at.box.add(Granted(meant), Granted(spelt))

    def _phrase_beside(self, child: int, noun: int, term: Term, at: Context) -> None:
        tree = self.tree
        name = "of" if tree.relations[child] == "compound" else self.preposition(child)
        if name in inference.EXCEPTING:
            self._excepting(child, term, at)
            return
        self.relation(child, [term], at, name)
        if name == "of" and tree.tags[child] == "NOUN" and child > noun:  # "a bottle of beer"
            at.box.add(Granted(self._as_modifier(child, term, at)))
        if tree.syntax.relations[child] == "nmod:poss" and (owners := self.known(child, at)):
            box, have = at.box.granted(), Concept("have", "v")
            event = self.discourse.new(box)
            box.add(self.said(have, event, at), atom(PRESENT, event))
            box.add(role(have, OBJECT, at.world, event, term))
            box.add(*(role(have, SUBJECT, at.world, event, owner) for owner in owners))

    def _excepting(self, head: int, term: Term, at: Context) -> None:
        self.discourse.has_exception = True
        others, _ = self.phrase(head, at.home or at)
        at.box.add(*(f"(not (= {term} {other}))" for other in others))

    def _apposition(self, child: int, noun: int, term: Term, at: Context) -> None:
        """Another name is the same thing's only in brackets. After a comma it may be a place."""
        tree, found = self.tree, self.quantifier(child)
        members, start = tree.members(child), tree.extents[child][0]
        is_alias = tree.words[start] == "(" and self.reading.tokens[self.sentence][child].isupper()
        is_other = self.is_name(child) and (
            len(members) > 1 or (self.is_name(noun) and not is_alias)
        )
        is_one = found.kind in (*_PLAIN, quantifiers.SOME) and found.size in (None, 1)
        if is_other or not is_one or tree.dependents(child, "case") or tree.tags[child] == "PRON":
            self.opaque(tree.subtree(child), term, at)
        else:
            at.box.add(
                *(f"(= {term} {other})" for other in self.phrase(child, at._replace(home=None))[0])
            )

    def _is_ranking(self, word: int) -> bool:
        form = self.tree.words[word]
        is_superlative = form.endswith("est") and form not in lemmas_by_pos(form).get("a", ())[-1:]
        is_ordinal = form.endswith(("st", "nd", "rd", "th")) and read_ordinal(form) is not None
        is_most = "most" in self.tree.marks(word, "advmod")
        return form in inference.RANKING or is_superlative or is_ordinal or is_most


def _is_a_kind(whole: Concept, head: Concept) -> bool:
    table = wordnet.table()
    above = table.ancestors[table.synsets[list(wordnet.senses(*whole))], 1:].ravel().tolist()
    return any(table.synsets[sense] in above for sense in wordnet.senses(*head)[:3])
