"""Times of day in a sentence, on the clock of 24 hours."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from drts_allennlp.english import times
from drts_allennlp.english.lists import any_of
from drts_allennlp.text.numbers import read_cardinal

HALF_A_DAY = 12  # hours
_HOUR, _DAY = 60, 24 * 60  # minutes
_LAST_NIGHT_HOUR = 5  # "two at night" is 02:00, and "ten at night" 22:00
_TIME = re.compile(
    rf"""(?<!\S)
    (?:(?P<offset>{any_of(times.PARTS_OF_AN_HOUR)}|20\ 5|[0-9]{{1,2}})(?:\ minutes?)?
       [- ](?P<side>{any_of(times.PAST_THE_HOUR, times.TO_THE_HOUR)})\ )?
    (?:(?P<named>{any_of(times.NAMED_HOURS)})
      |(?P<hour>[01]?[0-9]|2[0-4])(?:[:. ](?P<minutes>[0-5][0-9]))?
       (?:\ {times.O_CLOCK.pattern})?
       (?:\ ?(?P<half>{"|".join(f"(?P<{k}>{p.pattern})" for k, p in times.HALVES.items())}))?
    )(?!\S)""",
    re.VERBOSE,
)
_SIGN = re.compile(
    r":[0-9]|(?<![a-z])[ap]\.?m\b|clock|noon|midday|night|morning|evening|past|quarter"
)


class ClockTime(NamedTuple):
    """Some tokens and their time, or two times if they leave open the half of the day."""

    tokens: range
    values: tuple[str, ...]


def clock_times(tokens: Sequence[str]) -> Iterator[ClockTime]:
    """Yield all that can be read as a time of day, even a bare number.

    Examples:
        >>> [time.values for time in clock_times("at noon , 7:15 pm or a quarter to two".split())]
        [('12:00',), ('19:15',), ('01:45', '13:45')]
    """
    text = " ".join(map(_in_digits, tokens))
    for time in _TIME.finditer(text):
        start, offset = time.start(), _offset(time)
        if offset is None:  # A range, as in "from 7 to 9", has two times.
            first = range(text.count(" ", 0, start), text.count(" ", 0, start) + 1)
            yield from (t._replace(tokens=first) for t in clock_times([time["offset"]]))
            start = time.end("side") + 1
        minutes = (
            _HOUR * hour + int(time["minutes"] or 0) + (offset or 0) for hour in _hours(time)
        )
        yield ClockTime(
            range(text.count(" ", 0, start), text.count(" ", 0, time.end()) + 1),
            tuple(sorted("{:02}:{:02}".format(*divmod(n % _DAY, _HOUR)) for n in minutes)),
        )


def plain_times(tokens: Sequence[str]) -> list[ClockTime]:
    """Return the `clock_times` that can be nothing else, as a bare number or "7 to 9" can.

    Where the half of the day is open, the first of the values is the hour as it is written.
    """
    if not _SIGN.search(" ".join(tokens).lower()):
        return []
    found = []
    for places, values in clock_times(tokens):
        written = " ".join(tokens[places.start : places.stop]).lower()
        if _SIGN.search(written):
            found.append(ClockTime(places, values[:: -1 if written.startswith("12") else 1]))
    return found


def agreeing_time(value: str, tokens: Sequence[str], near: int) -> str:
    """Return the time that the words at or next to the token ``near`` give, or else ``value``.

    Where they leave open the half of the day, that of ``value`` counts.
    """
    distances = {time: min(abs(n - near) for n in time.tokens) for time in clock_times(tokens)}
    nearest = min(distances, key=distances.__getitem__, default=None)
    if nearest is None or distances[nearest] > 1 or not value[:2].isdecimal():
        return value
    return nearest.values[-1 if int(value[:2]) >= HALF_A_DAY else 0]


def _in_digits(token: str) -> str:
    word = "_".join(token.lower().split())
    for parts in ([word], word.split("-", 1)):  # "twenty-five", or "eight-thirty"
        numbers = [read_cardinal([part]) if part[:1].isalpha() else None for part in parts]
        if all(isinstance(number, int) for number in numbers):
            return ":".join(map(str, numbers))
    return word


def _offset(time: re.Match[str]) -> int | None:
    """The minutes from the hour, or `None` if "to" joins two numbers that may be hours."""
    if not time["side"]:
        return 0
    minutes = times.PARTS_OF_AN_HOUR.get(time["offset"]) or sum(map(int, time["offset"].split()))
    if time["side"] in times.PAST_THE_HOUR:
        return minutes
    is_bare = time["offset"].isdecimal() and time.end("offset") + 1 == time.start("side")
    is_minutes = minutes % 5 == 0 and not time["minutes"]
    return None if is_bare and (not is_minutes or _follows_from(time)) else -minutes


def _follows_from(time: re.Match[str]) -> bool:
    return f" {time.string[: time.start()]}".endswith(" from ")


def _hours(time: re.Match[str]) -> list[int]:
    if time["named"]:
        return [times.NAMED_HOURS[time["named"]]]
    written = int(time["hour"])
    early = written % HALF_A_DAY
    if written > HALF_A_DAY or (time["hour"][0] == "0" and not time["half"]):
        return [written]
    if time["night"]:
        return [early + HALF_A_DAY * (early > _LAST_NIGHT_HOUR)]
    if time["half"]:
        return [early + HALF_A_DAY * bool(time["late"])]
    return [early, early + HALF_A_DAY]
