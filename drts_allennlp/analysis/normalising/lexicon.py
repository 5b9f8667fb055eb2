"""Gives each word of a sentence its concept, and makes predicate names for unanalysed text.

Such a name is called opaque: it starts with ``'``, and matches only the same words.
"""

from collections.abc import Iterable

from drts_allennlp.analysis.drs import Concept, ContentWord, Predicate
from drts_allennlp.analysis.normalising.graph import HELPERS, Graph
from drts_allennlp.analysis.normalising.phrases import Phrases
from drts_allennlp.english.determiners import ARTICLES
from drts_allennlp.english.verbs import BE
from drts_allennlp.meaning.dialects import concept_of
from drts_allennlp.syntax.amounts import Amounts
from drts_allennlp.text.senses import base_form, lemmas_by_pos, plain_form
from drts_allennlp.text.values import expression_at

_BY_TAG = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_BY_SORT = {"X": "n", "E": "v", "S": "a", "P": "a"}


class Lexicon:
    """Looks up the concepts and referents of the words of one ``sentence`` of a ``graph``.

    Attributes:
        words: The sentence's words that are aligned to the text, keyed by token.
        outline: The sentence's syntactic analysis, if the document has syntax.
        tokens: The sentence's tokens in lower case.
    """

    def __init__(
        self, graph: Graph, phrases: Phrases, sentence: int, amounts: Amounts | None
    ) -> None:
        self.graph, self.phrases, self.sentence = graph, phrases, sentence
        self.amounts = amounts or Amounts((), (), None)
        self.words = {token: word for token, word in graph.words[sentence].items() if token >= 0}
        self.outline = phrases.outlines[sentence] if phrases.outlines else None
        texts = graph.texts[sentence].tokens if graph.texts else []
        self.tokens = self.outline.tree.words if self.outline else texts
        self._concepts: dict[int, Concept] = {}

    def referent(self, token: int) -> int:
        """Return the referent of a word."""
        return self.graph.referent(self.words[token])

    def concept(self, token: int) -> Concept:
        """Return the lemma and the WordNet part of speech of the word at a token.

        If the DRS has only a generic concept for the word, such as ``person`` or ``entity``, the
        lemma is the base form of the token.
        """
        if token not in self._concepts:
            self._concepts[token] = self._concept(token)
        return self._concepts[token]

    def predicate(self, token: int, referent: int, is_property: bool = False) -> Predicate:
        """Return the predicate that applies a word's concept and sense number to a referent."""
        concept, word = self.concept(token), self.words.get(token)
        lemma, pos, sense = concept_of(word.atom) if word else ("", None, None)
        name = concept.as_property if is_property else str(concept)
        return Predicate(name, (referent,), concept, sense if (lemma, pos) == concept else None)

    def text(self, tokens: Iterable[int]) -> str:
        """Return a predicate name that quotes some tokens, so that it matches only the same text.

        Articles and punctuation are left out: "the red car" gives ``'red car``.
        """
        values = self.amounts.expressions
        included = (
            n for n in sorted(tokens) if expression_at(values, n) or self._is_significant(n)
        )
        return "'" + " ".join(self.tokens[token] for token in included)

    def key(self, mark: str, tokens: Iterable[int]) -> str:
        """Return a predicate name made of the prefix ``mark`` and the sorted lemmas of tokens.

        The mark ``almost`` and "won races" give ``'almost: race win``. Two such names match if they
        have the same mark and the same words, in any order. Articles and "be" are left out.
        """
        included = (n for n in tokens if self._is_significant(n) and self.tokens[n] not in BE)
        return f"'{mark}: " + " ".join(sorted({self.concept(token).lemma for token in included}))

    def content_words(self) -> tuple[ContentWord, ...]:
        """Return the sentence's content words in order, one for each token of a name or number."""
        graph, words = self.graph, []
        for token in range(len(self.tokens)):
            word = self.words.get(self.outline.units[token] if self.outline else token)
            is_part = self.outline and self.outline.tree.tags[token] in ("PROPN", "NUM")
            if word and (word.token == token or is_part) and self.tokens[token] not in BE:
                text = self.phrases.plain((self.sentence, token, token + 1))
                described = graph.referent(word), graph.is_pronoun(word)
                words.append(ContentWord(self.concept(token), text, *described))
        return tuple(words)

    def _is_significant(self, token: int) -> bool:
        word = self.tokens[token]
        return word not in ARTICLES and any(c.isalnum() or c in "$€£%<>+" for c in word)

    def _concept(self, token: int) -> Concept:
        word, form = self.words.get(token), plain_form(self.tokens[token])
        tree = self.outline.tree if self.outline else None
        pos = (
            _BY_TAG.get(tree.tags[token], "")
            if tree
            else _BY_SORT.get(word.sort, "")
            if word
            else ""
        )
        pos = (
            "n" if tree and pos == "a" and tree.marks(token, "det") - {"the"} else pos
        )  # "a Swede"
        lemma = form
        if pos in ("n", "v"):
            lemma = base_form(form, self.graph.texts[self.sentence].lemmas[token], pos) or form
        if word and len(word.atom.arguments) == 1 and (pos or not tree):
            stated, _, sense = concept_of(word.atom)
            is_form = sense and pos == "v" and stated in lemmas_by_pos(form).get(pos, ())
            is_phrase = "_" in stated and len(word.atom.tokens) > 1
            is_other = not self.graph.is_spelt(word.atom) and len(word.atoms) == 1
            if is_form or is_phrase or (is_other and stated not in HELPERS):
                lemma = stated
        children = tree.children[token] if tree and pos == "v" else ()
        particles = (
            self.tokens[n] for n in children if tree and tree.syntax.relations[n] == "compound:prt"
        )
        return Concept("_".join([lemma, *(p for p in particles if p not in lemma.split("_"))]), pos)
