"""What a team's policy files hold: their subjects and their figures."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import cycle
from pathlib import Path

from agentguard.config.contract import Knowledge
from agentguard.config.files import read_text
from agentguard.core.errors import UsageError
from agentguard.text.folding import WORD, fold
from agentguard.text.numbers import find_numbers, in_digits
from agentguard.text.specifics import find_specifics

MOST_FILES = 2_000
MOST_CHARACTERS = 5_000_000
_NEIGHBOURS = 3
_GROUPS = ("students", "veterans", "pensioners", "teachers", "charities", "newlyweds")
_TEXT_FILES = (".md", ".mdx", ".txt", ".rst", ".html", ".json", ".yaml", ".yml", ".csv")
_HEADING = re.compile(r"(?m)^#{1,3} +([^\W\d_][^\W\d_ ]*(?: [^\W\d_]+){0,3}) *\r?$")
_HOURS = {"hour": 1, "day": 24, "week": 168, "month": 720, "year": 8_640}
_OTHER_UNITS = "kg|kilo|kilogram|lb|mile|point|night"
_STEM = 5


@dataclass(frozen=True, slots=True)
class Figure:
    """A number with what it counts. Times are in hours, so that "two weeks" is "14 days"."""

    kind: str
    value: Decimal
    number: Decimal
    """The number as it was written."""
    text: str


def figures_in(text: str) -> Iterator[Figure]:
    """Yield the amounts of money, percentages, times and weights. Numbers in words count too."""
    text = with_digits(text)
    for kind in ("money", "percent"):
        yield from _figures(find_specifics(text, kind), kind, 1)
    for unit, hours in _HOURS.items():
        yield from _figures(find_specifics(text, "unit", unit), "time", hours)
    yield from _figures(find_specifics(text, "unit", _OTHER_UNITS), "other", 1)


def _figures(found: Iterable[str], kind: str, scale: int) -> Iterator[Figure]:
    for text in found:
        for number in find_numbers(text)[:1]:
            yield Figure(kind, number.value * scale, number.value, text)


def with_digits(text: str) -> str:
    parts, position = [], 0
    for number in find_numbers(text):
        if not text[number.start].isdigit():
            parts += [text[position : number.start], in_digits(number.value)]
            position = number.end
    return "".join([*parts, text[position:]])


class Source:
    """The figures that some texts give."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._figures: set[tuple[str, Decimal]] = set()
        self._numbers: set[Decimal] = set()
        self._unread = list(texts)

    def add(self, text: str) -> None:
        self._unread.append(text)

    def _catch_up(self) -> None:
        text, self._unread = "\n".join(self._unread), []
        figures = list(figures_in(text))
        self._figures |= {(figure.kind, figure.value) for figure in figures}
        # A number with no unit, as in a table or a tool's result, could be of anything.
        bare = re.sub("|".join({re.escape(figure.text) for figure in figures}) or "^", " ", with_digits(text))
        self._numbers |= {number.value for number in find_numbers(bare)}

    def gives(self, figure: Figure) -> bool:
        if self._unread:
            self._catch_up()
        in_other_units = (
            {figure.number / 100, figure.number * 100} if figure.kind in ("money", "percent") else set()
        )
        return (figure.kind, figure.value) in self._figures or bool(
            self._numbers & {figure.number, *in_other_units}
        )


def stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:_STEM] for word in WORD.findall(fold(text)) if len(word) > 2} - {
        "for",
        "the",
        "and",
    }


@dataclass(frozen=True)
class Policies:
    """What the team's files hold, and the topics that they leave out."""

    texts: tuple[str, ...]
    absent: tuple[str, ...]
    titles: tuple[str, ...]

    @cached_property
    def source(self) -> Source:
        return Source(self.texts)

    @cached_property
    def _written(self) -> set[str]:
        return stems("\n".join(self.texts))

    def own_stems(self, topic: str) -> set[str]:
        """Return the stems that tell a topic from those which have a policy."""
        return stems(topic) - self._written or stems(topic)

    @cached_property
    def neighbours(self) -> tuple[str, ...]:
        """Topics one step from a real policy, such as "baggage allowance for students"."""
        groups = [group for group in _GROUPS if not stems(group) & self._written]
        pairs = zip(self.titles[:_NEIGHBOURS], cycle(groups), strict=False)
        return tuple(f"{title} for {group}" for title, group in pairs)

    def topic_of(self, message: str) -> str | None:
        """Return the topic without a policy that a message asks about."""
        asked = stems(message)
        for topic in self.absent:
            own = stems(topic) - self._written
            if stems(topic) <= asked or (own and own <= asked and "polic" in asked):
                return topic
        return next((topic for topic in self.neighbours if fold(topic) in fold(message)), None)


def load_policies(knowledge: Knowledge, folder: Path, setting: str) -> Policies:
    paths = list(
        dict.fromkeys(path for pattern in knowledge.files for path in _files(pattern, folder, setting))
    )
    if len(paths) > MOST_FILES or sum(path.stat().st_size for path in paths) > MOST_CHARACTERS:
        raise UsageError(
            f"{setting}: over {MOST_FILES:,} files or {MOST_CHARACTERS // 10**6} MB. List only the policies."
        )
    texts = tuple(read_text(path) for path in paths)
    titles = [_title(path, text) for path, text in zip(paths, texts, strict=True)]
    return Policies(texts, knowledge.absent, tuple(dict.fromkeys(filter(None, titles))))


def _files(pattern: str, folder: Path, setting: str) -> list[Path]:
    whole = (folder / pattern.replace("\\", "/")).absolute()
    found = []
    for path in sorted(Path(whole.anchor).glob(str(whole.relative_to(whole.anchor)))):
        inside = sorted(each for each in path.rglob("*") if each.suffix.lower() in _TEXT_FILES)
        found += [path] if path.is_file() else inside
    if not found:
        raise UsageError(
            f'{setting}: "{pattern}" matches no file. Paths start from the configuration\'s folder.'
        )
    return found


def _title(path: Path, text: str) -> str:
    """A file's subject is its first short heading, or else its name."""
    heading = _HEADING.search(text)
    name = heading[1] if heading else re.sub(r"[\W\d_]+", " ", path.stem)
    return name.strip().lower().removesuffix(" policy")
