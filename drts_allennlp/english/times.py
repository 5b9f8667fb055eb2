"""The words of the time of day."""

import re

from drts_allennlp.english.lists import words

NAMED_HOURS = {"noon": 12, "midday": 12, "noontime": 12, "midnight": 0}
PARTS_OF_AN_HOUR = {"half": 30, "quarter": 15}  # in minutes
PAST_THE_HOUR, TO_THE_HOUR = words("past after"), words("to till before")
O_CLOCK = re.compile(r"o['’]?clock")

_WHICH = r"(?:in\sthe|on\s\w+|this|that|last|every|early|late|tomorrow|yesterday|\w+day)\s"
# Words after an hour that show a.m. ("early") or p.m. ("late"). For "night", the hour decides.
HALVES = {
    "early": re.compile(rf"a(?:\.\ ?|\ \.\ )?m\b\.?|{_WHICH}mornings?"),
    "late": re.compile(rf"p(?:\.\ ?|\ \.\ )?m\b\.?|noon|midday|{_WHICH}(?:afternoon|evening)s?"),
    "night": re.compile(rf"tonight|midnight|(?:at\s|{_WHICH})nights?"),
}
