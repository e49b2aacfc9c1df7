"""The template environment. Every value is escaped, and its control codes spelled out."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agentguard.report import cascade_words, comparison_words, tables, words
from agentguard.report.html import views

if TYPE_CHECKING:
    from jinja2 import Environment

_FOLDER = Path(__file__).parent


@cache
def _asset(name: str) -> str:
    return (_FOLDER / "static" / name).read_text(encoding="utf-8")


def content_policy() -> str:
    """Nothing runs or loads but the page's own style and script."""

    def own(name: str) -> str:
        return f"'sha256-{base64.b64encode(hashlib.sha256(_asset(name).encode()).digest()).decode()}'"

    sources = f"style-src {own('page.css')}; script-src {own('page.js')}; img-src data:; connect-src 'self'"
    return f"default-src 'none'; {sources}; form-action 'self'; base-uri 'none'"


@cache
def environment(*more_templates: Path) -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    made = Environment(
        loader=FileSystemLoader([_FOLDER / "templates", *more_templates]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_shown,
    )
    made.globals |= {
        "words": words,
        "tables": tables,
        "views": views,
        "asset": _asset,
        "policy": content_policy(),
    }
    made.globals |= {"cascade_words": cascade_words, "comparison_words": comparison_words}
    made.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return made


def _shown(value: Any) -> Any:
    if value is None:
        return ""
    return words.printable(value) if isinstance(value, str) and not hasattr(value, "__html__") else value
