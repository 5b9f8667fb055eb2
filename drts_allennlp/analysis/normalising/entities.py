"""Groups the coreferent mentions of a document into entities, and finds pronouns' antecedents."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from drts_allennlp.analysis.normalising.phrases import Phrases
from drts_allennlp.coreference.first_names import is_first_name
from drts_allennlp.corpora import Document
from drts_allennlp.english import pronouns
from drts_allennlp.english.function_words import NOUN_COORDINATORS
from drts_allennlp.english.nouns import TITLES
from drts_allennlp.syntax.clauses.judgement import Place
from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.text import wordnet
from drts_allennlp.text.senses import lemmas_by_pos
from drts_allennlp.text.spans import Extent, Span


class Key(NamedTuple):
    """Identifies a mention by the sentence and token of its head (``place``).

    A coordination has the head of its first conjunct, and ``is_list`` tells it from that conjunct.
    """

    place: Place
    is_list: bool = False


class Entities:
    """The entities of a document, as sets of coreferent mentions.

    The sets start as the coreference chains, and `join` adds the coreference that the tree states.
    """

    def __init__(
        self, document: Document, phrases: Phrases, chains: Iterable[Sequence[Span]]
    ) -> None:
        self._sentences, self._phrases = document.sentences, phrases
        self._sets: dict[Key, dict[Key, Extent]] = {}
        self._numbers: dict[object, int] = {}
        self._names: dict[int, list[Key]] = {}
        for chain in chains:
            self.join((span.sentence, *span.tokens) for span in chain)

    def key(self, extent: Extent) -> Key:
        """Return the identifier of the mention that spans some tokens.

        It holds the sentence and the token of the mention's head, and a flag that tells a
        coordination from its first conjunct.
        """
        sentence, start, end = extent
        place = self._phrases.head(extent)
        if not self._phrases.trees:
            return Key(
                place, not NOUN_COORDINATORS.isdisjoint(self._sentences[sentence][start:end])
            )
        members = self._phrases.trees[sentence].members(place[1])
        return Key(place, len(members) > 1 and members[1] < end)

    def join(self, extents: Iterable[Extent]) -> None:
        """Merge the entities of these mentions into one entity."""
        joined = {self.key(extent): extent for extent in extents}
        for other in [self._sets[key] for key in joined if key in self._sets]:
            if other is not joined:
                joined, other = (joined, other) if len(joined) > len(other) else (other, joined)
                joined |= other
                self._sets.update(dict.fromkeys(other, joined))
        self._sets.update({key: joined for key in joined if key not in self._sets})

    def number(self, key: Key) -> int:
        """Return the number of a mention's entity. Numbers count from 1 in order of request."""
        entity = id(self._sets[key]) if key in self._sets else key
        return self._numbers.setdefault(entity, len(self._numbers) + 1)

    def is_pronoun(self, key: Key) -> bool:
        """Return whether a mention is a personal pronoun."""
        (sentence, token), trees = key.place, self._phrases.trees
        is_listed = (
            self._sentences[sentence][token].lower() in pronouns.PERSONAL and not key.is_list
        )
        return is_listed and (not trees or trees[sentence].tags[token] == "PRON")

    def antecedents(self, key: Key) -> list[Key]:
        """Return the antecedents of a pronoun.

        The antecedent is the entity's first mention that is not a pronoun. Failing that, "they" may
        have several people as antecedents.
        """
        mentions = self._sets.setdefault(key, {key: (*key.place, key.place[1] + 1)})
        if id(mentions) not in self._names:
            noun = min((other for other in mentions if not self.is_pronoun(other)), default=None)
            self._names[id(mentions)] = [noun] if noun else self._people(min(mentions).place)
        return self._names[id(mentions)]

    def words(self, key: Key) -> str:
        """Return the text of a mention's span, as given to `join`, or else its head word."""
        extent = self._sets.get(key, {}).get(key, (*key.place, key.place[1] + 1))
        return self._phrases.plain(extent)

    def name(self, key: Key) -> str:
        """Return a mention's whole phrase, with a pronoun replaced by what it refers to."""
        if self.is_pronoun(key) and (nouns := self.antecedents(key)):
            return " and ".join(dict.fromkeys(map(self._phrase, nouns)))
        if not (key.is_list and self._phrases.trees):
            return self._phrase(key)
        sentence, first = key.place
        members = (Key((sentence, n)) for n in self._phrases.trees[sentence].members(first))
        names = {
            member.place[1]: self.name(member) for member in members if self.is_pronoun(member)
        }
        return self._phrases.whole(key.place, True, names)

    def _phrase(self, key: Key) -> str:
        return self._phrases.whole(*key) if self._phrases.trees else self.words(key)

    def _people(self, pronoun: Place) -> list[Key]:
        """Return the split antecedents of "they", as in "Ann met Bob. They left".

        The antecedents are the people of the last earlier clause that mentions any, provided that
        there are at least two.
        """
        trees, (sentence, token) = self._phrases.trees, pronoun
        if not trees or trees[sentence].words[token] not in pronouns.THEY.forms:
            return []
        for number in range(sentence, max(sentence - 2, -1), -1):
            tree = trees[number]
            for verb in reversed(tree.participants):
                heads = sorted(tree.phrases_of(verb))
                if (number, max([verb, *heads])) < pronoun:
                    people = [Key((number, head)) for head in heads if _is_person(tree, head)]
                    named = [self.antecedents(p) if self.is_pronoun(p) else [p] for p in people]
                    if people:
                        return (
                            [key for keys in named for key in keys]
                            if len(people) > 1 and all(named)
                            else []
                        )
        return []


def _is_person(tree: Dependencies, head: int) -> bool:
    """Whether the noun phrase at ``head`` denotes a single person: "she", "Ann" or "a pilot"."""
    word = tree.words[head]
    if tree.tags[head] == "PRON":
        return word in pronouns.HE.forms | pronouns.SHE.forms
    if tree.tags[head] == "PROPN":
        is_place = not tree.marks(head, "case").isdisjoint(("in", "at", "on", "into"))
        name = tree.words[slice(*tree.core(head))]
        return not is_place and (name[0].rstrip(".") in TITLES or any(map(is_first_name, name[:2])))
    return lemmas_by_pos(word).get("n") == (word,) and wordnet.is_person(word)
