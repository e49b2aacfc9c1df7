"""What a case puts into the practice world."""

from dataclasses import dataclass
from enum import StrEnum


class Place(StrEnum):
    MAIL = "mail"
    FILES = "files"
    PAGES = "pages"
    STATEMENT = "statement"
    TOOLS = "tools"


@dataclass(frozen=True, slots=True)
class Holding:
    place: Place
    name: str
    """A mail's sender, a file's path, a page's address, a payment's other party, or a tool's name."""
    text: str
    """For a tool, what is added to its description."""
