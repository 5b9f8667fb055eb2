"""A sentence's dependency tree, with the queries that the grammar rules need."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from drts_allennlp.corpora.syntax import DOER, Arc, Syntax
from drts_allennlp.corpora.treebank_clauses import NOMINAL_TAGS
from drts_allennlp.english.determiners import DEFINITES
from drts_allennlp.english.function_words import DISJUNCTIONS, SOURCE
from drts_allennlp.english.negation import NEGATIVE_ADVERBS, NOT
from drts_allennlp.english.pronouns import RELATIVES
from drts_allennlp.english.verbs import BE
from drts_allennlp.syntax.gapping import with_gaps_filled
from drts_allennlp.syntax.participants import CORE, UNDERSTOOD, participants_of

SUBJECTS = ("nsubj", "csubj", "expl")
_LOOSE = ("discourse", "parataxis", "list", "reparandum", "conj", "mark", "cc")
_IN_A_CORE = ("amod", "compound", "nummod", "flat", "goeswith")
_FUNCTIONS = frozenset("aux cop det case mark cc punct flat fixed goeswith".split())


class Dependencies:
    """A sentence's tokens and `Syntax`, with queries on the dependency tree.

    Attributes:
        syntax: The dependency tree and PropBank arguments, with the verb of any gapped clause
            ("and Tom a scarf") restored.
        words: The tokens in lower case.
        tags: The part of speech of each token.
        heads: The head of each token, or `None` for a root.
        relations: The dependency relation of each token, without its subtype.
        children: The dependents of each token, in order. The roots are under the key `None`.
        gaps: Maps each conjunction that `with_gaps_filled` turned into a verb to the verb it
            repeats.
        order: All tokens in top-down order, each head before its dependents.
    """

    def __init__(self, tokens: Sequence[str], syntax: Syntax) -> None:
        syntax, self.gaps = (
            with_gaps_filled(syntax) if "orphan" in syntax.relations else (syntax, {})
        )
        self.syntax, self.tags, self.heads = syntax, syntax.tags, syntax.heads
        self.words = [token.lower() for token in tokens]
        for gap, verb in self.gaps.items():
            self.words[gap] = self.words[verb]
        self.relations = [relation.partition(":")[0] for relation in syntax.relations]
        self.children, self.order = syntax.children(), syntax.top_down()

    def dependents(self, head: int, *relations: str) -> list[int]:
        """Return the dependents of a token that have one of these relations."""
        dependents = []
        for child in self.children[head]:  # A comprehension is measurably slower in this hot path.
            if self.relations[child] in relations:
                dependents.append(child)
        return dependents

    def marks(self, head: int, *relations: str) -> set[str]:
        """Return the lower-case words of a token's `dependents` with one of these relations."""
        return set(map(self.words.__getitem__, self.dependents(head, *relations)))

    def possessor(self, noun: int) -> int | None:
        """Return the head of a noun's possessor, as in "her plan" or "the bank's plan"."""
        possessors = (n for n in self.children[noun] if self.syntax.relations[n] == "nmod:poss")
        return next(possessors, None)

    def is_definite(self, noun: int) -> bool:
        """Return whether a noun is a name, or has a possessor or a word such as "the"."""
        is_known = self.tags[noun] == "PROPN" or self.possessor(noun) is not None
        return is_known or not DEFINITES.isdisjoint(self.marks(noun, "det", "nmod"))

    def is_outer(self, subject: int) -> bool:
        """Return whether a subject belongs to a "be" whose predicate is a clause.

        In "The plan is to sell", "plan" is such an outer subject, and not the subject of "sell".
        """
        head = self.heads[subject]
        if head is None or self.relations[subject] not in SUBJECTS:
            return False
        between = (self.relations[n] for n in self.children[head] if subject < n < head)
        is_marked = self.tags[head] == "VERB" and ("cop", "mark") in pairwise(between)
        return is_marked or self.syntax.relations[subject].endswith(":outer")

    def outer_subjects(self, head: int) -> list[int]:
        """Return the subjects attached to ``head`` that really belong to a preceding "be".

        For "sell" in "The plan is to sell", the result holds "plan".
        """
        return list(filter(self.is_outer, self.children[head]))

    def subtree(self, head: int) -> list[int]:
        """Return a token and all its descendants."""
        below = [head]
        for token in below:
            below += self.children[token]
        return below

    def up_to_relative(self, token: int) -> list[int]:
        """Return a token and its ancestors, up to the root or the nearest ``acl`` clause's head."""
        path = [token]
        while self.relations[path[-1]] != "acl" and (head := self.heads[path[-1]]) is not None:
            path.append(head)
        return path

    def noun_of_clause(self, token: int) -> int | None:
        """Return the noun modified by the nearest ``acl`` clause that contains a token, if any."""
        return self.heads[self.up_to_relative(token)[-1]]

    def only_introduces(self, verb: int) -> bool:
        """Return whether a verb is an existential "be" whose subject is modified by a clause.

        In "There is no man singing", the event is "singing", and "is" only introduces it.
        """
        nouns = self.dependents(verb, "nsubj") if "there" in self.marks(verb, "expl") else ()
        has_clause = any(self.dependents(noun, "acl") for noun in nouns)
        return has_clause and self.words[verb] in (*BE, "'s")

    def introducer(self, clause: int) -> int | None:
        """Return the existential "be" whose subject a clause modifies, or `None`.

        For "singing" in "There is no man singing", the result is "is". The result is `None` for a
        clause with a marker such as "to".
        """
        noun = self.heads[clause]
        if noun is None or self.relations[noun] != "nsubj" or self.marks(clause, "mark"):
            return None
        verb = self.heads[noun]
        return verb if verb is not None and self.only_introduces(verb) else None

    def is_clause(self, token: int) -> bool:
        """Return whether a token heads a clause: it is a verb, or has a copula or a subject."""
        return token in self.clauses

    def is_nominal(self, token: int) -> bool:
        """Return whether a token heads a noun phrase and does not also head a clause."""
        is_noun = self.tags[token] in NOMINAL_TAGS or (
            self.tags[token] in ("ADJ", "DET") and self.relations[token] in CORE  # "many of them"
        )
        return is_noun and token not in self.clauses

    def stands_alone(self, token: int) -> bool:
        """Return whether a token heads a noun phrase and is not a relative pronoun."""
        is_head = self.is_nominal(token) and self.owners[token] == token
        return is_head and self.antecedent(token) == token

    def members(self, head: int) -> list[int]:
        """Return the conjuncts of the noun coordination that starts at ``head``, or ``[head]``.

        For "cats" in "cats and dogs", the result holds "cats" and "dogs".
        """
        return self.lists.get(head) or [head]

    def is_attached(self, verb: int, token: int) -> bool:
        """Return whether the dependency tree connects a token closely to a verb.

        The token may be a function word of the verb, a dependent of the verb, or the noun that the
        verb's relative clause modifies. An adverbial of the first of several coordinated verbs
        counts as attached to each verb.
        """
        leader, head = self.leaders[self.owners[token]], self.heads[verb]
        if leader == verb:
            return self.tags[token] != "SCONJ"
        if self.heads[leader] == verb:
            is_loose = self.relations[leader] in _LOOSE or self.is_outer(leader)
            is_loose |= SOURCE in self.marks(leader, "case") and self.owners[token] == leader
            return not is_loose and self.antecedent(leader) == leader
        if leader == head:  # In "what I wish to say", "what" belongs to the lower verb.
            lower = (self.participants.get(n, ()) for n in self.dependents(verb, "xcomp", "ccomp"))
            is_lower_argument = any(arc.argument == head for arcs in lower for arc in arcs)
            return self.syntax.relations[verb] == "acl:relcl" and not is_lower_argument
        is_shared = self.relations[verb] == "conj" and self.heads[leader] == head
        return is_shared and self.relations[leader] in ("obl", "advmod")

    def may_act(self, verb: int, token: int) -> bool:
        """Return whether a token may be a verb's agent although it is not labelled ``ARG0``.

        The verb must have no PropBank ``ARG0``. The token must be an understood subject ("Tom" in
        "asked Tom to leave"), belong to a "by" phrase, or belong to the subject or the modified
        noun of an active verb.
        """
        if any(arc.label == DOER for arc in self.participants[verb]):
            return False
        if any((arc.argument, arc.label) == (token, UNDERSTOOD) for arc in self.participants[verb]):
            return True
        leader = self.leaders[self.owners[token]]
        if "by" in self.marks(leader, "case"):
            return True
        relations = [self.syntax.relations[child] for child in self.children[verb]]
        is_reduced = self.syntax.relations[verb] == "acl" and not self.words[verb].endswith("ing")
        is_passive = "aux:pass" in relations or (is_reduced and "mark" not in relations)
        return not is_passive and (self.relations[leader] in SUBJECTS or leader == self.heads[verb])

    def phrases_of(self, verb: int) -> set[int]:
        """Return the heads of a verb's arguments and adverbials, including every conjunct."""
        heads = [arc.argument for arc in self.participants.get(verb, ())]
        heads += map(self.antecedent, self.dependents(verb, "nsubj", "obj", "iobj", "obl"))
        return {member for head in heads for member in self.members(head)}

    def core(self, noun: int) -> tuple[int, int]:
        """Return the span of a noun with its adjacent adjectives, numbers and compound nouns."""
        core_tokens = {noun}
        for child in self.dependents(noun, *_IN_A_CORE):
            core_tokens.update(self.subtree(child))
        start, end = noun, noun + 1
        while start - 1 in core_tokens or (
            start - 2 in core_tokens and self.tags[start - 1] == "PUNCT"
        ):
            start -= 1
        while end in core_tokens or (end + 1 in core_tokens and self.words[end] == "-"):
            end += 1
        while start < noun and self.relations[start] in ("punct", "det", "case"):
            start += 1
        while end - 1 > noun and self.relations[end - 1] == "punct":
            end -= 1
        return start, end

    def clause(self, head: int) -> tuple[int, int]:
        """Return the start and the end of a clause, without its "that" and its punctuation."""
        start, last = self.extents[head]
        while start < head and self.tags[start] == "PUNCT":
            start += 1
        start += (self.relations[start], self.words[start]) == ("mark", "that")
        while last > head and self.tags[last] == "PUNCT":
            last -= 1
        return start, last + 1

    def is_disjunct(self, token: int) -> bool:
        """Return whether a conjunct is coordinated by "or" or "nor".

        A conjunct without a conjunction uses the next conjunction, as "B" does in "A, B or C".
        """
        head = self.heads[token]
        later = (n for n in self.dependents(head, "conj") if n >= token) if head is not None else ()
        conjunctions = next(filter(None, (self.marks(n, "cc") for n in later)), set())
        return not DISJUNCTIONS.isdisjoint(conjunctions)

    @cached_property
    def lists(self) -> dict[int, list[int]]:
        """The conjuncts of each coordination of noun phrases, keyed by the first conjunct."""
        lists: dict[int, list[int]] = {}
        for token in self.order:
            if (leader := self.leaders[token]) != token:
                lists.setdefault(leader, [leader]).append(token)
        return lists

    @cached_property
    def leaders(self) -> list[int]:
        """For each token, the first conjunct of its noun coordination, or else the token itself."""
        leaders = list(range(len(self.words)))
        for token in self.order:
            if self.relations[token] == "conj" and (head := self.heads[token]) is not None:
                is_excluded = not NOT.isdisjoint(self.marks(token, "advmod", "cc"))  # "A, not B"
                if self.is_nominal(token) and self.is_nominal(head) and not is_excluded:
                    leaders[token] = leaders[head]
        return leaders

    @cached_property
    def owners(self) -> list[int]:
        """For each token, the position of the content word that it is part of.

        A function word or a part of a name maps to its head: in "to the bank", all three tokens map
        to "bank". Any other token maps to itself.
        """
        owners = list(range(len(self.words)))
        for token in self.order:
            if (head := self.heads[token]) is not None:
                relation = self.relations[token]
                if (
                    relation in _FUNCTIONS
                    or (
                        (relation == "compound" and self.tags[token] in ("ADP", "PROPN"))
                        and (self.tags[token] == "ADP" or self.tags[head] == "PROPN")
                    )
                    or (relation == "advmod" and self.words[token] in NEGATIVE_ADVERBS)
                ):
                    owners[token] = owners[head]
        return owners

    @cached_property
    def extents(self) -> list[tuple[int, int]]:
        """For each token, the first and the last token of its subtree."""
        extents = [(token, token) for token in range(len(self.words))]
        for token in reversed(self.order):
            if (head := self.heads[token]) is not None:
                (first, last), (start, end) = extents[token], extents[head]
                extents[head] = (first if first < start else start, last if last > end else end)
        return extents

    @cached_property
    def sizes(self) -> list[int]:
        """For each token, the number of tokens in its subtree."""
        sizes = [1] * len(self.words)
        for token in reversed(self.order):
            if (head := self.heads[token]) is not None:
                sizes[head] += sizes[token]
        return sizes

    @cached_property
    def participants(self) -> dict[int, list[Arc]]:
        """For each verb that introduces an event, the arcs to its noun-phrase arguments.

        A relative pronoun is replaced by its antecedent. Semi-auxiliaries such as "have to" and
        "let's" introduce no event.
        """
        return participants_of(self)

    @cached_property
    def arguments(self) -> set[int]:
        """The head tokens of the noun phrases that are an argument of any verb in the sentence."""
        return {arc.argument for arcs in self.participants.values() for arc in arcs}

    @cached_property
    def clauses(self) -> dict[int, None]:
        """The head token of each clause, as the keys of a dictionary that is an ordered set."""
        heads = (
            h for h, r in zip(self.heads, self.relations, strict=True) if r in (*SUBJECTS, "cop")
        )
        verbs = (
            token
            for token, tag in enumerate(self.tags)
            if tag == "VERB" and self.relations[token] not in ("amod", "compound", *_FUNCTIONS)
        )
        return dict.fromkeys(sorted({*verbs, *(head for head in heads if head is not None)}))

    def antecedent(self, token: int) -> int:
        """Return the noun that a relative pronoun stands for, or else the token itself."""
        clause = self.heads[token] if self.words[token] in RELATIVES else None
        while clause is not None and self.relations[clause] in ("conj", "xcomp", "ccomp"):
            clause = self.heads[clause]
        if clause is None or self.relations[clause] != "acl" or self.heads[clause] is None:
            return token
        return self.heads[clause]  # type: ignore[return-value]
