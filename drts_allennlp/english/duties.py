"""The words that state a duty or a permission. The lists are model-labelled."""

from drts_allennlp.english.lists import words

REQUIRED, FORBIDDEN, PERMITTED, OPTIONAL = "required", "forbidden", "permitted", "optional"
# Maps a word such as "required" in "required to pay" to its meaning if affirmed and if negated.
GOVERNING = {
    **dict.fromkeys(words("required obliged obligated"), (REQUIRED, OPTIONAL)),
    **dict.fromkeys(
        words("permitted allowed authorized authorised entitled"), (PERMITTED, FORBIDDEN)
    ),
    **dict.fromkeys(words("forbidden prohibited barred banned"), (FORBIDDEN, PERMITTED)),
}
# A prohibition of one of these verbs also forbids its complement: "may not attempt to alter".
ATTEMPTING = words("attempt try seek offer purport help assist continue begin start")
# A "may" with one of these verbs gives or refuses a permission, whatever its subject is.
LICENSED = words(
    "use copy reproduce modify alter adapt distribute redistribute publish sell resell lease rent "
    "sublicense license transfer assign disclose share install remove terminate amend waive convey"
)
# These verbs are involuntary, so a "may" before them expresses possibility and not permission.
INVOLUNTARY = words(
    "be have need want wish like love hate know think believe remember forget notice see hear feel "
    "find experience suffer lose get become die fall fail seem appear recall wonder prefer face "
    "encounter miss develop benefit struggle realize realise understand expect end win"
)
