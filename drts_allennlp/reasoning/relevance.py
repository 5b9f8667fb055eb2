"""Selects the sentences of a document that are relevant to a claim."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice
from math import log

from drts_allennlp.analysis.drs import Concept, NormalisedDrs, Operator, Scope, walk
from drts_allennlp.reasoning.knowledge import meaning
from drts_allennlp.reasoning.solving import Deadline

_MOST_SENTENCES = 8  # best matches for a claim; as many again may be added for antecedents
_MOST_NEAREST, _ONCE_COVERED = 3, 0.1
_MOST_RULES = 24  # sentences that are searched for a rule


class Index:
    """An index of the concepts in each sentence, including those of its pronouns' antecedents."""

    def __init__(self, drs: NormalisedDrs) -> None:
        self._drs = drs
        self._concepts: list[set[Concept]] = []
        self._earlier: list[
            set[int]
        ] = []  # per sentence, the sentences that introduce its referents
        self._sentences: dict[str, list[int]] = defaultdict(list)  # of each lemma
        firsts: dict[int, tuple[int, set[Concept]]] = {}  # each referent's first noun or name
        for number, sentence in enumerate(drs.sentences):
            for word in (word for word in sentence.words if not word.is_pronoun):
                first, concepts = firsts.setdefault(word.referent, (number, set()))
                concepts.update([word.concept] * (first == number))
            introduced = [
                firsts[word.referent] for word in sentence.words if word.referent in firsts
            ]
            stated = {word.concept for word in sentence.words}
            self._concepts.append(stated.union(*(concepts for _, concepts in introduced)))
            self._earlier.append({first for first, _ in introduced})
            for lemma in {concept.lemma for concept in self._concepts[-1]}:
                self._sentences[lemma].append(number)
        self._entailing: dict[int, list[Concept]] = defaultdict(list)  # for each synset
        for concept in set().union(*self._concepts):
            for synset in meaning(concept).given:
                self._entailing[synset].append(concept)

    def bearing_on(self, wanted: Iterable[Concept], end: Deadline) -> list[int]:
        """Return the numbers of the sentences to use as premises for a claim, best match first.

        ``wanted`` has the claim's concepts. A short document is used whole. In a longer one, the
        best matches are followed by related conditionals or negations, and then by the sentences
        that introduce their referents.
        """
        scores = self._scores(wanted, end)
        if len(self._concepts) <= _MOST_SENTENCES:
            return sorted(range(len(self._concepts)), key=lambda number: -scores[number])
        chosen = [number for number, _ in scores.most_common(_MOST_SENTENCES)]
        nouns = (c for number in chosen[:2] for c in self._concepts[number] if c.pos == "n")
        near = self._scores(nouns, end)
        rules = (
            n for n, _ in near.most_common(_MOST_RULES) if n not in chosen and self._is_rule(n)
        )
        chosen += list(islice(rules, 2))
        earlier = dict.fromkeys(n for number in chosen for n in sorted(self._earlier[number]))
        return chosen + [number for number in earlier if number not in chosen][:_MOST_SENTENCES]

    def covering(self, wanted: Iterable[Concept]) -> list[int]:
        """Return up to three sentences that together best cover the ``wanted`` concepts.

        Sentences are chosen greedily, the best first. A concept that a chosen sentence already
        covers has little weight in the next choice.
        """
        weights = [self._weights(concept) for concept in sorted(set(wanted))]
        chosen: list[int] = []
        for _ in range(_MOST_NEAREST):
            scores: Counter[int] = Counter()
            for by_sentence in weights:
                share = _ONCE_COVERED if any(n in by_sentence for n in chosen) else 1
                scores.update({n: share * w for n, w in by_sentence.items() if n not in chosen})
            chosen += (number for number, _ in scores.most_common(1))
        return chosen

    def lemmas(self, sentences: Iterable[int]) -> frozenset[str]:
        """Return the lemmas of some sentences."""
        return frozenset(concept.lemma for n in sentences for concept in self._concepts[n])

    def has(self, sentence: int, concept: Concept) -> bool:
        """Return whether a sentence has a concept's lemma, or a concept that may entail it."""
        concepts, synsets = self._concepts[sentence], meaning(concept).any
        return any(
            c.lemma == concept.lemma or not synsets.isdisjoint(meaning(c).given) for c in concepts
        )

    def _is_rule(self, sentence: int) -> bool:
        conditions = walk(self._drs.sentences[sentence].statement.conditions)
        return any(
            isinstance(c, Scope) and c.operator in (Operator.IF, Operator.NOT) for c in conditions
        )

    def _scores(self, concepts: Iterable[Concept], end: Deadline) -> Counter[int]:
        scores: Counter[int] = Counter()
        for concept in sorted(set(concepts)):
            end.left()
            scores.update(self._weights(concept))
        return scores

    def _weights(self, concept: Concept) -> dict[int, float]:
        """Return the weight of a concept in each sentence that matches it.

        A rarer concept weighs more. The weight is halved in a sentence that has only a concept
        which entails it, such as a hyponym.
        """
        related = (c for synset in meaning(concept).any for c in self._entailing.get(synset, ()))
        weights = {n: 1 / 2 for other in related for n in self._sentences[other.lemma]}
        weights |= dict.fromkeys(self._sentences.get(concept.lemma, ()), 1)
        rarity = log(1 + len(self._concepts) / max(1, len(weights)))
        return {number: weights[number] * rarity for number in sorted(weights)}
