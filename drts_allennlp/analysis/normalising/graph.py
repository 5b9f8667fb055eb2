"""Views a DRS tree as a graph whose nodes are the words of the text and whose edges are roles.

A concept that a notation adds without a word of its own, such as ``male`` for "Tom", is merged into
the word that it describes.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from operator import itemgetter
from typing import NamedTuple

from drts_allennlp.analysis.normalising.contexts import Context, Contexts
from drts_allennlp.english.pronouns import DEMONSTRATIVES, INDEFINITES, PARADIGMS, PERSONAL
from drts_allennlp.meaning import Atom, Box, Term, Variable, dialects
from drts_allennlp.meaning.dialects import concept_of, is_tense, role_of, sbn_tense
from drts_allennlp.meaning.grounding.words import Words, describes
from drts_allennlp.syntax.outline import Outline
from drts_allennlp.text.spans import Extent

# The concepts that a notation adds where the text has a name, a pronoun or no word at all.
HELPERS = frozenset(
    "entity thing person male female neuter time topic event quantity location measure".split()
)
_PRONOUNS = PERSONAL | INDEFINITES | DEMONSTRATIVES | {"who", "what"}
_MOST_STEPS = 3  # from a referent without a word to the word that stands for it
_STEM = 3  # initial letters that a concept must share with a token to be spelt like it


@dataclass(eq=False, slots=True)
class Word:
    """A word, a name or a value expression, with the atoms that are aligned to it.

    Attributes:
        sentence: The number of the sentence.
        token: The head token. Negative for a concept that is aligned to no token.
        atoms: The word's concepts and constants.
        atom: The main atom: a name, or the concept that is spelt like the word, or else the most
            specific concept.
        context: The logical context of the main atom.
    """

    sentence: int
    token: int
    atoms: list[Atom]
    atom: Atom
    context: Context

    @property
    def term(self) -> Term:
        """The referent of the word's main atom in the DRS tree."""
        return self.atom.arguments[0]

    @property
    def sort(self) -> str:
        """The sort of the word's referent, such as ``X`` for an entity or ``E`` for an event."""
        return getattr(self.term, "sort", "X")

    @property
    def extent(self) -> Extent:
        """The token span of the word's main atom."""
        tokens = self.atom.tokens or (0,)
        return self.sentence, tokens[0], tokens[-1] + 1


class Target(NamedTuple):
    """A word that fills a role, and whether it is only one of several alternatives."""

    word: Word
    is_choice: bool = False


class Graph:
    """The words of a tree, linked by the tree's relations.

    Args:
        tree: A tree whose atoms are aligned to tokens and have their values filled in.
        texts: The tokens and lemmas of each sentence.
        outlines: The syntactic analysis of each sentence, or nothing if there is no syntax.

    Attributes:
        words: For each sentence, its words keyed by their head tokens.
        about: For each referent, the atoms that have it as their first argument.
    """

    def __init__(self, tree: Box, texts: Sequence[Words], outlines: Sequence[Outline]) -> None:
        contexts = Contexts(tree, texts, outlines)
        self.texts, self._outlines, self._choices = texts, outlines, contexts.choices
        self.words: list[dict[int, Word]] = [{} for _ in range(max(1, len(texts)))]
        self.about: dict[Term, list[Atom]] = defaultdict(list)
        self._incoming: dict[Term, list[Atom]] = defaultdict(list)
        self._same: dict[Term, Term] = {}
        self._mentions: dict[Term, list[Word]] = defaultdict(list)
        self._groups: set[Term | None] = set()
        self._unplaced: dict[Term, int] = {}
        self._numbers: dict[Term, int] = defaultdict(count(1).__next__)
        for atom, _ in contexts.atoms:
            self.about[atom.arguments[0]].append(atom)
            if not describes(atom):
                self._incoming[atom.arguments[1]].append(atom)
                self._groups.add(dialects.group_of(atom))
                if atom.relation == dialects.ROLE:  # "A pilot" is a person whose role is pilot.
                    self._same.setdefault(atom.arguments[1], atom.arguments[0])
        for atom, context in contexts.atoms:
            if describes(atom) and (token := self._token(atom)) is not None:
                self._place(atom, context, token)
        self._add_repeated_mentions(contexts.atoms)

    def referent(self, word: Word) -> int:
        """Return the number of a word's referent."""
        return self._numbers[self._same.get(word.term, word.term)]

    def new_referent(self) -> int:
        """Return an unused referent number."""
        return self._numbers[Variable("new", len(self._numbers))]

    def mentions(self, word: Word) -> list[Word]:
        """Return all the words that have the same referent as ``word``."""
        return self._mentions[self._same.get(word.term, word.term)]

    def bearers(self, word: Word) -> set[Term]:
        """Return the referents that SBN links to a noun by a ``Role`` edge, if there are any.

        SBN writes "a pilot" as a person whose role is pilot. For "pilot", the person is returned.
        """
        return {self._same[a.arguments[0]] for a in word.atoms if a.arguments[0] in self._same}

    def identify(self, word: Word, other: Word) -> None:
        """Make ``word`` coreferent with ``other`` by giving it the referent of ``other``."""
        word.atom = replace(word.atom, arguments=(other.term, *word.atom.arguments[1:]))
        self.mentions(other).append(word)

    def atoms_of(self, term: Term) -> list[Atom]:
        """Return the atoms that have a referent as first argument, then those with it second."""
        return self.about[term] + self._incoming[term]

    def roles(self, word: Word) -> Iterator[Atom]:
        """Yield the semantic roles and other relations of a word's referents, except for tense.

        Only relations that have such a referent as their first argument are included.
        """
        for term in dict.fromkeys(atom.arguments[0] for atom in word.atoms):
            for atom in self.about[term]:
                if not describes(atom) and (not is_tense(atom) or role_of(atom) == dialects.TIME):
                    yield atom

    def targets(self, term: Term, steps: int = _MOST_STEPS) -> list[list[Target]]:
        """Return the words that mention the referent ``term``, as one list for each entity.

        A group or a disjunction that no word names, as in "Ann and Bob", gives a list for each
        member. Any other referent that no word names gives the mentions of a related referent, at
        most ``steps`` relations away.
        """
        words = self._mentions.get(self._same.get(term, term), [])
        members = self._members(term)
        if steps and len(members) > 1 and not words:
            groups = (group for member in members for group in self.targets(member, steps - 1))
            is_choice = term in self._choices
            return [[Target(t.word, t.is_choice or is_choice) for t in group] for group in groups]
        if words or not steps:
            return [list(map(Target, words))] * bool(words)
        related = (
            (dialects.LENDING_WORDS.index(role), other)
            for atom in self.atoms_of(term)
            if not describes(atom) and (role := role_of(atom)) in dialects.LENDING_WORDS
            for other in atom.arguments
            if other != term and getattr(other, "sort", "") in ("X", "S")
        )
        return next(filter(None, (self.targets(t, steps - 1) for _, t in sorted(related))), [])

    def neighbours(self, word: Word) -> set[Word]:
        """Return the words that share a referent with a word or are one relation away from it."""
        terms = {atom.arguments[0] for atom in word.atoms} | self.bearers(word)
        atoms = (atom for term in terms for atom in self.atoms_of(term) if not is_tense(atom))
        others = {term for atom in atoms for term in atom.arguments if isinstance(term, Variable)}
        return {target.word for term in others for group in self.targets(term) for target in group}

    def is_pronoun(self, word: Word) -> bool:
        """Return whether a word is a personal pronoun."""
        is_listed = word.token >= 0 and self.texts[word.sentence].tokens[word.token] in PERSONAL
        return is_listed and not (
            self._outlines and self._outlines[word.sentence].tree.tags[word.token] != "PRON"
        )

    def is_spelt(self, atom: Atom) -> bool:
        """Return whether a concept starts with the same three letters as its first aligned token.

        The token's lemma counts too. This is true of ``dog`` for "dogs", but not of ``male`` for
        "Tom".
        """
        if len(atom.arguments) > 1 or not atom.tokens:
            return False
        text, stem = self.texts[atom.sentence or 0], concept_of(atom).lemma[:_STEM]
        return any(form[atom.tokens[0]].startswith(stem) for form in text)

    def _members(self, term: Term) -> list[Term]:
        if term in self._choices:
            return [a.arguments[0] for a in self._incoming[term] if dialects.is_equation(a)]
        atoms = (a for a in self.atoms_of(term) if not describes(a)) if term in self._groups else ()
        groups = (atom for atom in atoms if dialects.group_of(atom) == term)
        return [member for atom in groups for member in atom.arguments if member != term]

    def _token(self, atom: Atom) -> int | None:
        """The token of the word that an atom belongs to, or `None` if it stands for no word."""
        term, lemma = atom.arguments[0], concept_of(atom).lemma
        is_helper = lemma in HELPERS and not self.is_spelt(atom)
        is_now = atom.relation == dialects.NOW and not atom.tokens
        if not atom.tokens:
            is_event = getattr(term, "sort", "X") in "ESP" and len(atom.arguments) == 1
            is_lost = is_now or is_helper or not is_event
            return None if is_lost else self._unplaced.setdefault(term, -1 - len(self._unplaced))
        sentence, token = atom.sentence or 0, atom.tokens[-1]
        is_tense_time = getattr(term, "sort", "") == "T" and any(map(sbn_tense, self.about[term]))
        is_pronoun = self.texts[sentence].tokens[token] in _PRONOUNS
        if not self._outlines:
            is_deictic = str(atom.arguments[-1]) in (dialects.SPEAKER, dialects.HEARER)
            return token if is_pronoun or not (is_helper or is_tense_time or is_deictic) else None
        outline = self._outlines[sentence]
        tree, token = outline.tree, max(atom.tokens, key=outline.tree.sizes.__getitem__)
        if tree.relations[token] == "cop" and lemma == "be":
            return token
        is_time_word = (
            tree.tags[token] in ("NOUN", "PROPN", "NUM", "ADV") and token in outline.words
        )
        if (is_tense_time and not is_time_word) or tree.relations[token] == "expl":
            return None
        unit = outline.units[token]
        if is_helper or len(atom.arguments) > 1:
            is_group = len(self._members(term)) > 1 and not is_pronoun
            is_of_verb = tree.tags[unit] in ("VERB", "AUX") and getattr(term, "sort", "") != "E"
            if is_group or is_of_verb or tree.relations[token] in ("cc", "punct"):
                return None
            if not is_pronoun and any(a.relation == dialects.ROLE for a in self.about[term]):
                return unit if atom.relation == dialects.NAME else None
        return unit

    def _place(self, atom: Atom, context: Context, token: int) -> None:
        words, term = self.words[atom.sentence or 0], atom.arguments[0]
        if (word := words.get(token)) is None:
            word = words[token] = Word(atom.sentence or 0, token, [], atom, context)
        elif self._rank(atom, token) > self._rank(word.atom, token):
            word.atom, word.context = atom, context
        word.atoms.append(atom)
        if word not in (mentions := self._mentions[self._same.get(term, term)])[-2:]:
            mentions.append(word)

    def _rank(self, atom: Atom, token: int) -> tuple[bool, ...]:
        is_concept, is_at_head = len(atom.arguments) == 1, token in atom.tokens
        is_specific = is_concept and concept_of(atom).lemma not in HELPERS
        is_name = atom.relation == dialects.NAME and str(atom.arguments[-1]) != '"?"'
        return is_name and is_at_head, is_at_head and self.is_spelt(atom), is_specific, is_concept

    def _add_repeated_mentions(self, atoms: Sequence[tuple[Atom, Context]]) -> None:
        """Add a word for each repeated mention of a referent that has no atom of its own.

        A tree of the GMB has a concept only once, however often the text repeats its word.
        """
        used: list[dict[Term, Context]] = [{} for _ in self.texts]
        for atom, context in atoms if self.texts else ():
            for term in () if describes(atom) else atom.arguments:
                used[atom.sentence or 0].setdefault(term, context)
        for sentence, terms in enumerate(used):
            words, outline = self.words[sentence], self._outlines and self._outlines[sentence]
            if outline and all(outline.units[token] in words for token in outline.nominals):
                continue
            options = [
                option for pair in terms.items() for option in self._repeats(sentence, *pair)
            ]
            for _, unit, atom, context in sorted(options, key=itemgetter(0), reverse=True):
                if unit not in words:
                    self._place(atom, context, unit)

    def _repeats(
        self, sentence: int, term: Term, context: Context
    ) -> Iterator[tuple[bool, int, Atom, Context]]:
        """Yield the tokens of a sentence that may be further mentions of the referent ``term``.

        Each is yielded as ``(is_related, token, atom, context)``. ``is_related`` says whether the
        DRS relates the token's syntactic head to the referent, and ``atom`` is a copy of the
        referent's concept that is aligned to the token.
        """
        mentions, text = self._mentions.get(term, []), self.texts[sentence]
        outline = self._outlines[sentence] if self._outlines else None
        if not mentions or getattr(term, "sort", "") != "X":
            return
        if not outline and any(word.sentence == sentence for word in mentions):
            return
        forms = {self.texts[w.sentence].tokens[w.token] for w in mentions if self.is_pronoun(w)}
        other_pronouns = {
            f
            for paradigm in PARADIGMS
            if forms and not forms & paradigm.forms
            for f in paradigm.forms
        }
        related = {other for atom in self.atoms_of(term) for other in atom.arguments}
        for atom in (atom for atom in self.about[term] if len(atom.arguments) == 1):
            for start in (n for n in text.sources(atom) if text.tokens[n] not in other_pronouns):
                tokens = tuple(
                    range(len(text.tokens))[start : start + 1 + atom.relation.count("_")]
                )
                unit = outline.units[start] if outline else tokens[-1]
                head = self.words[sentence].get(outline.tree.heads[unit]) if outline else None  # type: ignore[arg-type]
                is_related = head is not None and head.term in related
                yield is_related, unit, replace(atom, sentence=sentence, tokens=tokens), context
