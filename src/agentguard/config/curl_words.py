"""Splitting a pasted `curl` command into its flags and their values, as its shell and curl would."""

import re
import shlex
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from agentguard.core.errors import UsageError

_SHORT_FLAGS = re.compile(r"-(?!-)([^ACDEFHKPQTUXYbcdemortuwxyz]*)(.?)(.*)", re.DOTALL)
"""Letters that take no value, then perhaps one that does, and its value."""
_TAKES_A_VALUE = re.compile(
    r"--(?:header|data(?:-\w+)?|json|form(?:-string)?|url(?:-query)?|request(?:-target)?|user(?:-agent)?|referer"
    r"|cookie(?:-jar)?|oauth2-bearer|cacert|capath|cert|key|pass|pinnedpubkey|config|netrc-file|variable"
    r"|(?:pre|no)?proxy|proxy-(?:user|header|cacert|cert|key)|socks(?:4a?|5(?:-hostname)?)|doh-url|resolve"
    r"|connect-to|interface|dns-[\w-]+|(?:abstract-)?unix-socket|output(?:-dir)?|dump-header|write-out|stderr"
    r"|trace(?:-ascii)?|upload-file|alt-svc|hsts|etag-\w+|libcurl)"
)
"""The long flags that are read, and those whose value can look like an address."""
_TAKES_NONE = re.compile(
    r"--(?:silent|show-error|location|compressed|insecure|verbose|include|get|globoff|fail[\w-]*|no-[\w-]+"
    r"|http[\d.]+|tlsv[\d.]+|ipv[46])"
)
_LIKE_A_HOST = re.compile(
    r"(?:localhost|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}|\d+(?:\.\d+){3}|[\w-]+(?=:\d))(?:[:/?]|$)"
)
_ENDS_THE_COMMAND = re.compile(r"\|.*|&&|;|\d?>>?(?:&\d|[\w./-]*)")
_FOR_CMD = re.compile(r"[^']*?\s\^\"")


def flags_of(command: str) -> list[tuple[str, str]]:
    """Return each flag with its value. The address comes as the value of `--url`."""
    found: list[tuple[str, str]] = []
    bare: list[tuple[str, bool]] = []
    words, may_be_a_value = _words(command), False
    for word in words:
        after_unknown_flag, may_be_a_value = may_be_a_value, False
        short = _SHORT_FLAGS.fullmatch(word)
        if short:
            found += [(f"-{letter}", "") for letter in short[1]]
            found += [(f"-{short[2]}", short[3] or next(words, ""))] if short[2] else []
        elif _TAKES_A_VALUE.fullmatch(word):
            found.append((word, next(words, "")))
        elif word.startswith("--"):
            flag, _, value = word.partition("=")
            found.append((flag, value))
            may_be_a_value = not (value or _TAKES_NONE.fullmatch(flag))
        else:
            bare.append((word, after_unknown_flag))
    if bare and not any(flag == "--url" for flag, _ in found):
        found += [("--url", address) for address in _address_among(bare)]
    return found


def _words(command: str) -> Iterator[str]:
    if _FOR_CMD.match(command):
        # For Windows' cmd, a browser's "copy as cURL" puts a caret before each special character.
        command = re.sub(r"\^(?:\r?\n|(.))", r"\1", command)
    # A browser's "copy as cURL" writes $'…' round text with an apostrophe or an escape.
    command = re.sub(
        r"\$'((?:[^'\\]|\\.)*)'",
        lambda match: shlex.quote(match[1].encode("latin-1", "backslashreplace").decode("unicode_escape")),
        re.sub(r"[\\^`]\r?\n", " ", command),
    )
    try:
        words = shlex.split(command.strip().removeprefix("$ "))
    except ValueError:
        raise UsageError("--from-curl: a quote in the command is never closed.") from None
    if not words or Path(words[0]).stem.lower() != "curl":
        raise UsageError('--from-curl: the command must start with "curl".')
    return takewhile(lambda word: not _ENDS_THE_COMMAND.fullmatch(word), words[1:])


def _address_among(bare: list[tuple[str, bool]]) -> list[str]:
    """Pick the address from the words that no known flag took. curl has too many flags to know them all.

    Each word comes with whether it follows an unknown flag, and so may be that flag's value.
    """
    ranks = {
        word: (not may_be_a_value, "://" in word)
        for word, may_be_a_value in bare
        if "://" in word or _LIKE_A_HOST.match(word) or not may_be_a_value
    }
    best = [word for word, rank in ranks.items() if rank == max(ranks.values())]
    if len(best) > 1:
        raise UsageError(
            "--from-curl: more than one word could be the address. Put --url before the right one."
        )
    return best
