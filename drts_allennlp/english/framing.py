"""Words that put a clause in doubt, and words known not to. The lists are model-labelled."""

from drts_allennlp.english.lists import words

# Labels before a colon that leave what follows asserted.
HARMLESS_LABELS = words(
    "note notes nb ps update updates updated edit summary background context detail details fact "
    "facts result results outcome finding findings cause root reason impact effect status timeline "
    "history event events incident description observation observations action actions taken "
    "change changes fix fixes resolution pros cons review comment comments news breaking example "
    "examples conclusion problem problems issue trouble truth happened occurred found done "
    "step item section important warning utc gmt am pm monday tuesday wednesday thursday friday "
    "saturday sunday january february march april may june july august september october november "
    "december"
)
IN_ANY_LABEL = words("the a an this these what we our following follows key main one two three")
YES, NO = words("yes y true confirmed"), words("no n false none never negative nope")
UNKNOWN = words(
    "unknown unclear unconfirmed unverified unproven disputed tbd tbc n/a na pending maybe "
    "possibly perhaps probably not denied alleged allegedly suspected untrue retracted planned "
    "proposed cancelled canceled expected ?"
)
# Nouns for something that is said or thought, and need not be true.
DOUBTFUL_NOUNS = words(
    "myth rumour rumor claim claims report reports story allegation allegations statement account "
    "theory hypothesis assumption belief hoax lie fiction joke speculation prediction forecast "
    "scenario accusation chances odds plan goal proposal draft announcement headline figure "
    "information police"
)
# "That report was false", "None of it happened", "Or so they said".
ANAPHORIC = words("that this these those it none neither")
MISTAKEN = words("wrong mistaken lied lying joking kidding misspoke misread")  # "They were wrong."
CONNECTING = words("but however yet actually in fact later well except of course alas")
FALSE = words(
    "false untrue wrong incorrect inaccurate mistaken unfounded baseless fake fabricated invented "
    "retracted withdrawn debunked disproved disproven refuted denied denies hoax lie lies myth "
    "mistake error joke fiction dream rumour rumor nonsense unconfirmed premature"
)
DISPUTING = words("dispute disputes disputed deny denies denied doubt doubts reject rejects")
TRUE = words("true correct accurate right case happen happened occurred confirmed proved proven")
TAKING_BACK = (
    "or ",
    "true / false",
    "true or false",
    "yes / no",
    "yes or no",
    "at least ,",
    "just kidding",
    "only kidding",
    "correction",
    "not really",
    "sorry",
    "no , wait",
    "wait",
    "scratch that",
    "actually , no",
    "actually , come",
)

# After a phrase such as "in theory" or "on paper", a clause need not hold in the real world.
BEFORE_A_FRAME = words("in on under by per within")
UNREAL = words(
    "theory principle dream nightmare fantasy imagination mind head eye opinion view estimation "
    "version telling novel story film movie fiction legend myth game simulation scenario model "
    "forecast projection plan proposal draft paper name appearance surface glance account claim "
    "complaint lawsuit indictment allegation reckoning assumption hypothesis"
)
UNSETTLED = DOUBTFUL_NOUNS | UNREAL  # "That is the accusation" takes back the sentence before it.
# As an adverbial clause, these name the evidence: "judging by the noise", "as she tells it".
EVIDENTIAL = words(
    "judge base assume suppose believe think tell recall remember hear gather understand "
    "reckon say claim allege imagine seem appear"
)
# These start a sentence, or end it after a comma, without putting it in doubt.
HARMLESS_ADVERBS = words(
    "also too well so then now here there thus hence therefore however nevertheless nonetheless "
    "meanwhile moreover furthermore besides instead still yet again already soon later earlier "
    "afterwards afterward once twice always often sometimes usually first second third secondly "
    "thirdly firstly next last lastly finally eventually ultimately initially originally recently "
    "lately currently presently previously formerly subsequently immediately suddenly gradually "
    "today yesterday tonight overnight ago together overall indeed actually really certainly "
    "clearly obviously definitely surely naturally truly honestly frankly seriously personally "
    "unfortunately fortunately luckily sadly happily thankfully surprisingly interestingly "
    "amazingly remarkably normally typically occasionally frequently regrettably "
    "importantly notably significantly ironically oddly strangely curiously predictably "
    "similarly likewise conversely consequently accordingly additionally specifically especially "
    "particularly separately simultaneously anyway anyways though either even just only plus "
    "when where how why whenever wherever long far further back out up down outside inside nearby "
    "elsewhere everywhere slowly quickly quietly carefully calmly gently historically "
    "traditionally generally basically right very more most all please i.e. e.g. alike ok okay"
)
OF_CIRCUMSTANCE = words(
    "after during since before until despite because due owing thanks following like unlike with "
    "besides including given regarding about apart aside ever among along amid through throughout "
    "upon as instead"
)
OF_TIME_OR_PLACE = words(
    "in on at near from into onto by inside outside within over under above below behind beside "
    "between around across beyond off out up down to of towards toward"
)
CONNECTING_NOUNS = words(
    "fact addition example instance result contrast comparison course end meantime reason general "
    "particular response return turn short total hand way first last least time point process "
    "reality truth practice word all part occasion beginning start conclusion sum average"
)
# In the progressive, these verbs do not imply completion: "the ship was sinking".
CULMINATING = words(
    "sink die drown win lose collapse fall fail close finish complete build cross reach arrive "
    "recover disappear vanish melt starve"
)
# These token pairs make the whole sentence conditional, or retract it.
CONDITIONING = frozenset(
    tuple(pair.split("+"))
    for pair in words(",+subject ,+pending ,+barring ,+contingent ,+depending ,+wait ,+sorry")
)
BEFORE_A_GERUND = words("on upon about against of for without")
# After a sentence that starts with one of these, the rest of the paragraph is only supposed.
SUPPOSING = words("suppose imagine assume pretend")
