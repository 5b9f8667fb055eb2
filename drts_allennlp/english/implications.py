"""What a word implies about the truth of its complement clause. The table is model-labelled.

The idea comes from Nairn, Condoravdi and Karttunen (2006): "managed to leave" implies "left", and
"did not manage to leave" implies "did not leave".
"""

from typing import NamedTuple

SO, NOT_SO, OPEN, SAID, SAID_NOT = "so", "not", "open", "said", "said-not"
THAT, TO, ING = "that", "to", "ing"  # A bare infinitive counts as TO.

# Each row has the kinds of clause, the clause's status when the word is affirmed and when negated,
# and the lemmas. A preposition or a particle is joined to its lemma by `+`.
_TABLE = """
that ing | so so         | regret resent appreciate mind enjoy
that     | so so         | know realize realise remember forget notice recognize recognise discover
that     | so so         | learn understand find+out ignore overlook care matter bother surprise
that     | so so         | amaze annoy shock upset disappoint love like hate celebrate aware unaware
that     | so so         | glad happy sorry sad proud pleased delighted angry lucky surprised amazed
that     | so so         | shocked disappointed grateful thankful ashamed annoyed surprising amazing
that     | so so         | strange odd unfortunate fortunate ironic remarkable interesting great
that     | so so         | embarrassed relieved upset furious
that     | so so         | good nice funny shame pity fact
that     | so open       | show prove reveal demonstrate establish find see observe turn+out happen
that     | so open       | mean figure+out clear obvious evident certain apparent proof
that     | so not        | true correct case
that     | not so        | false untrue
that     | not open      | impossible pretend myth lie
that     | open so       | doubt question
that     | open open     | hope wish want ask wonder request demand require order recommend urge
that     | open open     | propose prefer imagine dream suppose assume seem appear look sound ensure
that     | open open     | make check verify decide mandate provide specify stipulate bet possible
that     | open open     | probable likely unlikely doubtful important necessary essential
that     | said said-not | think believe feel expect reckon guess figure
that     | said open     | say tell state report claim allege announce declare add explain write
that     | said open     | argue insist maintain assert contend suggest indicate note mention reply
that     | said open     | answer respond warn complain admit confess concede acknowledge confirm
that     | said open     | testify swear promise vow assure inform remind estimate predict forecast
that     | said open     | conclude rule hold suspect fear worry agree stress emphasize emphasise
that     | said open     | point+out comment remark tweet post shout cry whisper exclaim recall
that     | said open     | charge boast speculate sure convinced confident afraid worried concerned
that ing | said-not open | deny dispute
to       | so not        | manage bother dare get remember happen begin start able succeed+in come
to       | so not        | turn+out condescend deign
to       | so so         | continue glad happy sorry proud pleased delighted surprised shocked lucky
to       | so open       | force compel cause make lead drive prompt persuade convince induce help
to       | so open       | remain leave find keep
to       | so open       | enable have let see watch hear feel prove go+on proceed use first
to       | not so        | fail forget neglect omit failure
to       | not open      | refuse decline unable pretend refusal inability cease
to       | open open     | want wish hope try attempt seek aim plan intend mean prepare expect need
to       | open open     | decide agree promise offer threaten vow pledge propose prefer like wait
to       | open open     | ask tell order urge encourage invite advise recommend require instruct
to       | open open     | allow permit authorize authorise entitle schedule suppose struggle strive
to       | open open     | seem appear likely unlikely ready willing eager about set due free keen
to       | open open     | easy hard difficult important necessary possible impossible right way
to       | open open     | chance effort ability decision intention proposal permission opportunity
to       | said open     | claim say report allege believe think consider suspect estimate declare
ing      | so not        | start begin keep continue resume end+up wind+up keep+on carry+on
ing      | so not        | succeed+in result+in process+of midst+of bother spend go come busy
ing      | so so         | finish love like hate thank+for apologize+for apologise+for praise+for
ing      | so so         | forgive+for congratulate+on sorry+for thanks+for
ing      | so open       | see watch hear notice catch find leave remember recall convict+of
ing      | so open       | have remain get responsible+for policy+of habit+of practice+of
ing      | so open       | good+at efficient+at skilled+at job+at thank-you+for known+for
ing      | so open       | guilty+of fine+for punish+for jail+for sentence+for trick+into force+into
ing      | not open      | prevent prevent+from stop+from keep+from block+from save+from deter+from
ing      | not so        | avoid refrain+from escape resist abstain+from
ing      | said open     | admit report mention claim confess+to admit+to accuse+of suspect+of
ing      | said open     | blame+for charge+with criticize+for criticise+for sue+for arrest+for
ing      | open open     | try consider suggest recommend propose risk imagine plan+on think+of
ing      | open open     | think+about prohibit+from ban+from bar+from discourage+from capable+of
ing      | open open     | interested+in look+to look+into insist+on aim+at require worth
ing      | open so       | stop quit cease give+up
"""


class Implication(NamedTuple):
    """What a word implies about its complement clause, when the word is affirmed and when negated.

    Each value is `SO` (the clause is true), `NOT_SO` (false), `OPEN` (undecided), `SAID` (reported)
    or `SAID_NOT` (reported to be false). "Manage to" has ``affirmed=SO`` and ``denied=NOT_SO``.
    """

    affirmed: str
    denied: str

    @property
    def is_factive(self) -> bool:
        """Whether the complement is presupposed, even in a question or a condition."""
        return self.affirmed == self.denied == SO


# For a word that the table lacks.
SAYS, LEAVES_OPEN = Implication(SAID, OPEN), Implication(OPEN, OPEN)
IMPLICATIONS = {
    (lemma, kind): Implication(*values.split())
    for kinds, values, lemmas in (row.split("|") for row in _TABLE.strip().splitlines())
    for kind in kinds.split()
    for lemma in lemmas.split()
}
# Outside the past tense, these words imply only that their complement is possible.
ONLY_IN_THE_PAST = frozenset(("able", "enable", "help", "let"))
SAYING = frozenset(
    lemma for (lemma, kind), value in IMPLICATIONS.items() if (kind, value[0]) == (THAT, SAID)
)
# With one of these nouns as the subject of "continue" or "begin", the infinitive is a purpose.
ACTIVITIES = frozenset(
    "work works effort efforts talks negotiations search searches operation operations "
    "investigation investigations inquiries attempts tests".split()
)
