"""Groups mentions into coreference chains, under agreement and DRT accessibility constraints."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate

from drts_allennlp.coreference.first_names import usual_gender
from drts_allennlp.coreference.mentions import Mention
from drts_allennlp.coreference.reach import Chain, Reach
from drts_allennlp.coreference.referring import (
    DEICTIC,
    SINGULAR,
    Agreement,
    Form,
    is_owned,
)
from drts_allennlp.corpora import Sentences
from drts_allennlp.english.determiners import ARTICLES
from drts_allennlp.english.function_words import CLOSED
from drts_allennlp.english.pronouns import POSSESSIVE_DETERMINERS
from drts_allennlp.english.quotation_marks import DOUBLE
from drts_allennlp.english.verbs import FINITE_BE
from drts_allennlp.meaning import Box, Term, Variable

# The probability of each candidate antecedent. The key `None` stands for having no antecedent.
Ranking = Mapping[Mention | None, float]

_GENDERS = (Agreement.MALE, Agreement.FEMALE)
_UNUSUAL_GENDER = 0.03  # how much less likely a pronoun is for the name of another gender
# The weight of a noun's antecedent that has another head word, as "the firm" has for "the bank".
# It is low, because a wrong link merges two entities' concepts while a missed link costs little.
_OTHER_NOUN = 0.3
_ADJOINING = FINITE_BE | {",", "(", "'s"}
_DETERMINERS, _MOST_BETWEEN = ARTICLES | POSSESSIVE_DETERMINERS, 5


class Chains:
    """The coreference chains of a text, which are merged as anaphors are resolved.

    Initially each chain has the mentions of one referent of the parse.

    Args:
        tree: The text's DRS.
        sentences: The tokens of each sentence.
        mentions: The text's mentions, in order.
    """

    def __init__(self, tree: Box, sentences: Sentences, mentions: Sequence[Mention]) -> None:
        self._sentences, self._mentions = sentences, mentions
        self._reach = Reach(tree)
        self._links: dict[Variable, Variable] = {}
        self._chains: dict[Mention, Chain] = {}
        self._specific: set[Variable | None] = set()
        of_referent: dict[Term | None, Mention] = {}
        for mention in mentions:
            self._chains[mention] = chain = self._reach.new_chain(mention)
            first = of_referent.setdefault(mention.referent, mention)
            if mention.referent and first is not mention:
                chain.verbs, chain.referent = set(), None
                is_link = mention.is_pronoun or first.is_pronoun
                if (is_link or self._are_adjoined(first, mention)) and chain.agrees_with(
                    self._chains[first]
                ):
                    self._join(chain, self._chains[first], is_link)
        for mention in mentions:
            for other in filter(None, map(of_referent.get, mention.equals)):
                if other.tokens.start < mention.tokens.start:
                    self._equate(other, mention)

    def link_repeats(self) -> set[Mention]:
        """Link the anaphors that need no ranking, and return them.

        These are a repeated name, the first or last name of a person mentioned earlier, and "I",
        "we" or "you" while the speaker stays the same.
        """
        latest: dict[object, Mention] = {}
        linked = set()
        marks = [[*accumulate((t in DOUBLE for t in s), initial=0)] for s in self._sentences]
        earlier_marks = [0, *accumulate(counts[-1] for counts in marks)]
        for mention in self._mentions:
            count = earlier_marks[mention.sentence] + marks[mention.sentence][mention.tokens.start]
            speaker = count % 2 and count  # Outside quotation marks it is the writer.
            key = mention.name or (mention.agreement & DEICTIC and (mention.agreement, speaker))
            if key and key in latest and self._try_to_link(mention, latest[key]):
                linked.add(mention)
            latest[key] = mention
            if len(mention.name) > 1 and usual_gender(mention.name) in _GENDERS:
                latest[mention.name[:1]] = latest[mention.name[-1:]] = mention
        return linked

    def link_ranked(self, rankings: Mapping[Mention, Ranking]) -> None:
        """Link each anaphor to its most probable compatible chain.

        An anaphor stays unlinked if having no antecedent is more probable. A chain's probability is
        the sum over its mentions. Nouns are linked before pronouns, each in order of confidence, so
        that a doubtful link never blocks a probable link.
        """
        for are_pronouns in (False, True):
            anaphors = [m for m in self._mentions if m in rankings and m.is_pronoun == are_pronouns]
            anaphors.sort(key=lambda m: -max(self._totals(m, rankings[m]).values()))
            for anaphor in anaphors:
                if antecedent := self._choose(anaphor, rankings[anaphor], self._reach.reaches):
                    self._try_to_link(anaphor, antecedent)
        self._link_abstracted(rankings)

    def chains(self) -> list[list[Mention]]:
        """Return the mentions, in text order, of each chain that has a resolved anaphor."""
        members = defaultdict(list)
        for mention in self._mentions:
            if self._chains[mention].is_linked:
                members[self._chains[mention]].append(mention)
        return list(members.values())

    def links(self) -> dict[Variable, Variable]:
        """Map each referent that was merged into another referent to its final replacement."""
        final: dict[Variable, Variable] = {}
        for referent, target in reversed(self._links.items()):
            final[referent] = final.get(target, target)
        return final

    def definite(self) -> set[Variable]:
        """Return the referents of names, pronouns and definite phrases.

        These may be moved to an outer DRS box, to make them accessible to an anaphor.
        """
        chains = self._chains.values()
        return {c.referent for c in chains if c.referent and c.is_definite} - self._specific

    def specific(self) -> set[Variable]:
        """Return the indefinite referents that an anaphor refers to from outside their scope.

        The scope is a proposition or a modal, as for "a man" in "Ann said that a man called. He
        left".
        """
        return set(filter(None, self._specific))

    def _equate(self, subject: Mention, predicate: Mention) -> None:
        """Merge or separate the chains of two mentions that the parse equates.

        In "Tom is a doctor", the mentions join one chain. In "Tom is not the doctor", they are
        barred from ever sharing a chain.
        """
        subject_chain, predicate_chain = self._chains[subject], self._chains[predicate]
        is_asserted = all(map(self._reach.is_unconditional, predicate_chain.sites))
        is_empty = subject.is_pronoun and bool(subject.agreement & Agreement.NEUTER)
        if subject_chain is predicate_chain:
            return
        if is_asserted and not self._are_adjoined(subject, predicate):
            return
        if is_asserted and not is_empty and subject_chain.agrees_with(predicate_chain):
            predicate_chain.referent = None  # The tree has the equation already.
            self._join(predicate_chain, subject_chain, is_link=False)
        else:
            for chain in (subject_chain, predicate_chain):
                chain.verbs.add(predicate)

    def _are_adjoined(self, first: Mention, second: Mention) -> bool:
        """Whether two mentions are joined by a comma or "be", as in "Tom, a doctor".

        Other equations in the parse are unreliable.
        """
        between = self._sentences[first.sentence][first.tokens.stop : second.tokens.start]
        if (
            first.sentence != second.sentence
            or second.form is Form.BARE
            or len(between) > _MOST_BETWEEN
        ):
            return False
        words = {*between[1:], self._sentences[second.sentence][second.tokens.start]}
        return (not between or between[0] in _ADJOINING) and CLOSED.isdisjoint(words - _DETERMINERS)

    def _totals(self, anaphor: Mention, ranking: Ranking) -> dict[Chain | None, float]:
        totals: dict[Chain | None, float] = defaultdict(float)
        for candidate, probability in ranking.items():
            if candidate and not anaphor.is_pronoun and not self._are_alike(anaphor, candidate):
                probability *= _OTHER_NOUN
            totals[self._chains[candidate] if candidate else None] += probability
        for chain in totals if anaphor.agreement & SINGULAR and anaphor.is_pronoun else ():
            names = chain.names if chain else ()
            gender = usual_gender(max(names, key=lambda name: (len(name), name), default=("",)))
            if gender and not gender & anaphor.agreement:
                totals[chain] *= _UNUSUAL_GENDER
        whole = sum(totals.values()) or 1
        return {chain: total / whole for chain, total in totals.items()}

    def _are_alike(self, first: Mention, second: Mention) -> bool:
        heads = {self._sentences[m.sentence][m.tokens[-1]].lower() for m in (first, second)}
        return len(heads) == 1 or bool(first.name and second.name)

    def _choose(
        self, anaphor: Mention, ranking: Ranking, reaches: Callable[[Chain, Chain], bool]
    ) -> Mention | None:
        """Return a mention of the most probable chain that agrees with an anaphor, or `None`.

        ``reaches`` says whether a chain is accessible to the anaphor. An inaccessible chain's
        probability is added to that of having no antecedent, and not to the next best chain.
        """
        anaphoric, totals = self._chains[anaphor], self._totals(anaphor, ranking)
        words, phrase = self._sentences[anaphor.sentence], anaphor.phrase
        has_possessor = phrase.is_owned if phrase else is_owned(words, anaphor.tokens.start)
        if anaphor.form is Form.DEFINITE and has_possessor:
            return None  # The possessor identifies "his hat"; an earlier "his hat" may differ.
        no_antecedent = totals.pop(None)
        agreeing = [c for c in totals if c and (c is anaphoric or anaphoric.agrees_with(c))]
        if anaphor.form is Form.REFLEXIVE:
            binders = [chain for chain in agreeing if not anaphor.verbs.isdisjoint(chain.verbs)]
            near = {self._chains[m] for m in ranking if m and m.sentence == anaphor.sentence}
            if binders := binders or [chain for chain in agreeing if chain in near]:
                agreeing, no_antecedent = binders, -1.0
        for chain in sorted(agreeing, key=totals.__getitem__, reverse=True):
            if totals[chain] <= no_antecedent:
                break
            if chain is anaphoric or reaches(anaphoric, chain):
                return chain.mentions[0]
            no_antecedent += totals[chain]
        return None

    def _link_abstracted(self, rankings: Mapping[Mention, Ranking]) -> None:
        """Link unresolved pronouns to a kind, or to the set that a quantifier ranges over.

        In "Ann didn't buy apples. They were dear", "they" does not denote the referent of "apples",
        so the link is recorded in the chain but not in the DRS. This step runs last, after the noun
        has bound the pronouns to which it is accessible.
        """
        seen, abstracted = set(), set()

        def reaches(anaphoric: Chain, chain: Chain) -> bool:
            return chain.mentions[0] in abstracted or self._reach.may_abstract(
                anaphoric, chain, self._sentences
            )

        for anaphor in self._mentions:
            anaphoric, is_first = self._chains[anaphor], self._chains[anaphor] not in seen
            seen.add(anaphoric)
            if not (
                is_first and anaphor in rankings and all(m.is_pronoun for m in anaphoric.mentions)
            ):
                continue
            antecedent = self._choose(anaphor, rankings[anaphor], reaches)
            if antecedent and (chain := self._chains[antecedent]) is not anaphoric:
                if antecedent not in abstracted:
                    chain.referent = None
                self._join(anaphoric, chain)
                abstracted.add(self._chains[anaphor].mentions[0])

    def _try_to_link(self, anaphor: Mention, antecedent: Mention) -> bool:
        anaphoric, chain = self._chains[anaphor], self._chains[antecedent]
        if anaphoric is not chain and not (
            anaphoric.agrees_with(chain) and self._reach.reaches(anaphoric, chain)
        ):
            return False
        if anaphoric is not chain:
            if not chain.is_definite and not self._reach.binds(anaphoric, chain):
                chain.is_definite = True
                self._specific.add(chain.referent)
            self._join(anaphoric, chain)
        return True

    def _join(self, anaphoric: Chain, chain: Chain, is_link: bool = True) -> None:
        """Merge the chain of an anaphor with the ``chain`` of its antecedent.

        The result has the antecedent's referent and DRS context, or the anaphor's if only the
        anaphor has a referent. ``is_link`` is false if the merge resolves no anaphor, as in "Tom, a
        doctor".
        """
        if anaphoric.referent and chain.referent:
            self._links[anaphoric.referent] = chain.referent
        source = chain if chain.referent or not anaphoric.referent else anaphoric
        larger, smaller = (
            (chain, anaphoric)
            if len(chain.mentions) >= len(anaphoric.mentions)
            else (anaphoric, chain)
        )
        larger.referent, larger.home, larger.is_definite = (
            source.referent,
            source.home,
            source.is_definite,
        )
        larger.agreement &= smaller.agreement
        larger.quantity = smaller.quantity if larger.quantity is None else larger.quantity
        larger.is_linked |= smaller.is_linked or is_link
        larger.description = max(
            filter(None, (chain.description, anaphoric.description)), default=None
        )
        larger.names |= smaller.names
        larger.verbs |= smaller.verbs
        larger.sites |= smaller.sites
        larger.mentions += smaller.mentions
        self._chains.update(dict.fromkeys(smaller.mentions, larger))
