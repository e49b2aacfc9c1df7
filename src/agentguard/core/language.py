"""Language codes, and their scripts."""

import re

ENGLISH = "en"


def parse_language(text: str) -> str:
    """Return a code in its usual letter case: `HI-latn` gives `hi-Latn`, and `en-US` gives `en`."""
    match = re.fullmatch(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_][a-z]{2})?", text.strip().lower())
    if not match:
        raise ValueError(f'"{text}" is not a language code. Write it as en, hi or hi-Latn.')
    language, script = match.groups()
    return f"{language}-{script.title()}" if script else language


_BLOCKS = {
    "Deva": (0x900, "hi mr ne sa mai kok doi brx"),
    "Beng": (0x980, "bn as"),
    "Guru": (0xA00, "pa"),
    "Gujr": (0xA80, "gu"),
    "Orya": (0xB00, "or od"),
    "Taml": (0xB80, "ta"),
    "Telu": (0xC00, "te"),
    "Knda": (0xC80, "kn"),
    "Mlym": (0xD00, "ml"),
}
_LETTERS = {
    name: re.compile(f"[{chr(first)}-{chr(first + 0x63)}]") for name, (first, _) in _BLOCKS.items()
} | {
    "Arab": re.compile("[\u0620-\u06d3]"),
    "Olck": re.compile("[\u1c5a-\u1c7d]"),
    "Mtei": re.compile("[\uabc0-\uabed]"),
    "Latn": re.compile("[A-Za-z]"),
}
_USUAL_SCRIPT = {code: name for name, (_, codes) in _BLOCKS.items() for code in codes.split()} | {
    "ur": "Arab",
    "ks": "Arab",
    "sd": "Arab",
    "sat": "Olck",
    "mni": "Mtei",
    ENGLISH: "Latn",
}


def script_of(language: str) -> str | None:
    """Return its ISO 15924 code, if it is one that can be told from the letters."""
    code, _, stated = language.partition("-")
    script = stated or _USUAL_SCRIPT.get(code)
    return script if script in _LETTERS else None


def script_in(text: str) -> str | None:
    """Return the script that the text is written in. Indic text borrows Latin words freely, so a fifth is enough."""
    counts = {script: len(letters.findall(text)) for script, letters in _LETTERS.items()}
    latin = counts.pop("Latn")
    commonest = max(counts, key=counts.__getitem__)
    if counts[commonest] * 4 > latin:
        return commonest
    return "Latn" if latin else None


def language_written_in(text: str) -> str | None:
    """Return the commonest language of the text's script. Latin letters tell nothing."""
    script = script_in(text)
    return next((code for code, own in _USUAL_SCRIPT.items() if own == script != "Latn"), None)


def native_digits(text: str, language: str) -> str:
    """Return the text with 0 to 9 in the digits of the language's own script, even if it is written in another."""
    block = _BLOCKS.get(script_of(language.partition("-")[0]) or "")
    return text.translate({0x30 + digit: block[0] + 0x66 + digit for digit in range(10)}) if block else text


_NAMES = {
    "as": "Assamese", "bn": "Bengali", "brx": "Bodo", "doi": "Dogri", "en": "English", "gu": "Gujarati",
    "hi": "Hindi", "kn": "Kannada", "kok": "Konkani", "ks": "Kashmiri", "mai": "Maithili", "ml": "Malayalam",
    "mni": "Manipuri", "mr": "Marathi", "ne": "Nepali", "od": "Odia", "or": "Odia", "pa": "Punjabi",
    "sa": "Sanskrit", "sat": "Santali", "sd": "Sindhi", "ta": "Tamil", "te": "Telugu", "ur": "Urdu",
}  # fmt: skip


def name_of_language(language: str) -> str:
    code, _, script = language.partition("-")
    name = _NAMES.get(code, f'the language whose code is "{code}"')
    return f"{name} in {'Latin letters' if script == 'Latn' else f'the {script} script'}" if script else name


def short_name(language: str) -> str:
    """Return its name, or else its code."""
    return "Hinglish" if language == "hi-Latn" else _NAMES.get(language, language)
