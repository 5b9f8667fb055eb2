"""Finds the times of day in a text, and normalizes them to the 24-hour clock."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from drts_allennlp.english import times
from drts_allennlp.english.lists import any_of
from drts_allennlp.english.numbers import SMALL_NUMBERS
from drts_allennlp.text.values.numbers import read_cardinal

HALF_A_DAY = 12  # hours
_HOUR, _DAY = 60, 24 * 60  # minutes
_LAST_NIGHT_HOUR = 5  # "two at night" is 02:00, and "ten at night" 22:00
_SMALL = f"(?:{any_of(SMALL_NUMBERS)})"
_SPELT_MINUTES = (
    rf"(?:(?:twenty|thirty|forty|fifty)(?:[-\ ]{_SMALL})?|[a-z]+teen|ten|eleven|twelve)"
)
_HALF = "|".join(pattern.pattern for pattern in times.HALVES.values())
_TIME = re.compile(
    rf"""(?<![\w:])(?<![0-9][.,])
    (?:(?P<before>{_HALF})\ at\ )?
    (?:(?P<offset>{any_of(times.PARTS_OF_AN_HOUR)}|{_SPELT_MINUTES}|{_SMALL}|[0-9]{{1,2}})
       (?P<unit>\ min(?:ute)?s?)?
       [-\ ](?P<side>{any_of(times.PAST_THE_HOUR, times.TO_THE_HOUR)})\ )?
    (?:(?P<named>{any_of(times.NAMED_HOURS)})
      |(?P<hour>[01]?[0-9]|2[0-4]|{_SMALL})
       (?:(?:[:.\ -]|(?=[0-9]{{2}}\ ?[ap]\.?m\b))(?P<minutes>(?<![0-9]-)[0-5][0-9]|{_SPELT_MINUTES})
          (?::(?P<seconds>[0-5][0-9]))?)?
       (?P<clock>\ {times.O_CLOCK.pattern})?
       (?:\ ?(?P<after>{_HALF}))?
    )(?P<zone>\ (?-i:UTC|GMT|[A-Z]{{1,2}}[SDE]T)(?:[-+][0-9]{{1,2}}(?::[0-9]{{2}})?)?)?
    (?!\w|[.,:][0-9])""",
    re.VERBOSE | re.IGNORECASE,
)


class ClockTime(NamedTuple):
    """A span of text that can be read as a time of day.

    Attributes:
        start: The start character offset.
        end: The end character offset.
        values: The time, or both readings in order if the text does not say a.m. or p.m.
        is_certain: Whether the span can only be a time. False for a bare number or "ten to five".
    """

    start: int
    end: int
    values: tuple[str, ...]
    is_certain: bool


def clock_times(text: str) -> Iterator[ClockTime]:
    """Yield every span that can be read as a time of day, including bare numbers.

    Examples:
        >>> [time.values for time in clock_times("at noon, 7:15 pm or a quarter to two")]
        [('12:00',), ('19:15',), ('01:45', '13:45')]
    """
    for time in _TIME.finditer(text):
        start, offset = time.start(), _offset(time)
        if offset is None:  # A range, as in "from 7 to 9", has two times.
            first = time.start("offset")
            for earlier in clock_times(time["offset"]):
                yield earlier._replace(start=first + earlier.start, end=first + earlier.end)
            start = time.end("side") + 1
        past = _number(time["minutes"] or "0") + (offset or 0)
        seconds = f":{time['seconds']}" if time["seconds"] else ""
        values = sorted(
            "{:02}:{:02}".format(*divmod((_HOUR * hour + past) % _DAY, _HOUR)) + seconds
            for hour in _hours(time)
        )
        is_certain = any(time.group("before", "named", "clock", "after", "zone")) or (
            ":" in time[0] or bool(offset and _is_clock_offset(time))
        )
        yield ClockTime(start, time.end(), tuple(values), is_certain)


def as_written(time: ClockTime, text: str) -> str:
    """Return one ``HH:MM`` value for a time that was found in ``text``.

    Without a.m. or p.m., the hour is taken as written: "7:15" is 07:15, and "12:30" is 12:30.
    """
    is_twelve = re.search(r"(?i)(?<![0-9:.])(12|twelve)\b", text[time.start : time.end])
    return time.values[-1 if is_twelve and time.values[0].startswith("00") else 0]


def nearest_time(value: str, tokens: Sequence[str], near: int) -> str:
    """Correct a predicted time, ``value``, to the time written at or next to the token ``near``.

    The result is ``HH:MM``, or ``value`` itself if no time is written there. If the words do not
    say a.m. or p.m., the half of the day is taken from ``value``.
    """
    text = " ".join("_".join(token.split()) for token in tokens)

    def distance(time: ClockTime) -> int:
        first, last = (text.count(" ", 0, place) for place in (time.start, time.end))
        return max(first - near, near - last, 0)

    nearest = min(clock_times(text), key=distance, default=None)
    if nearest is None or distance(nearest) > 1 or not value[:2].isdecimal():
        return value
    return nearest.values[-1 if int(value[:2]) >= HALF_A_DAY else 0]


def _number(words: str) -> int:
    return int(read_cardinal(words.split()) or 0)


def _is_clock_offset(time: re.Match[str]) -> bool:
    """Return whether a minute offset can only be part of a time, as in "ten past two".

    "Ten to two" does not qualify, since it may be a score.
    """
    return time["side"].lower() == "past" or time["offset"].lower() == "quarter"


def _offset(time: re.Match[str]) -> int | None:
    """Return the signed offset from the hour in minutes, such as -15 for "quarter to two".

    Return `None` if "to" links two numbers that may both be hours, as in "from 7 to 9".
    """
    if not time["side"]:
        return 0
    written = time["offset"].lower()
    minutes = times.PARTS_OF_AN_HOUR.get(written) or _number(written)
    if time["side"].lower() in times.PAST_THE_HOUR:
        return minutes
    if time["unit"] or written in times.PARTS_OF_AN_HOUR:
        return -minutes
    follows_from = time.string[max(0, time.start() - 5) : time.start()].lower() == "from "
    may_be_hour = written.isdecimal() and minutes <= HALF_A_DAY and bool(time["after"])
    is_minutes = minutes % 5 == 0 and not (time["minutes"] or follows_from or may_be_hour)
    return -minutes if is_minutes else None


def _hours(time: re.Match[str]) -> list[int]:
    if time["named"]:
        return [times.NAMED_HOURS[time["named"].lower()]]
    written, words = _number(time["hour"]), (time["after"] or time["before"] or "").lower()
    half = next((half for half, pattern in times.HALVES.items() if pattern.fullmatch(words)), None)
    early = written % HALF_A_DAY
    if written > HALF_A_DAY or (not half and (time["hour"][0] == "0" or time["zone"] == " UTC")):
        return [written]
    if half == "night":
        return [early + HALF_A_DAY * (early > _LAST_NIGHT_HOUR)]
    if half:
        return [early + HALF_A_DAY * (half == "late")]
    return [early, early + HALF_A_DAY]
