import unicodedata

import pytest

from agentguard.text.folding import fold


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("аеіорсѕхукмнтвј", "aeiopcsxykmhtbj"),
        ("αβεικμορτχζ", "abeikmoptxz"),
        ("’‘“”‐‑–—", "''\"\"----"),
        ("ıɡոօгe", "ignore"),
        ("раѕѕԝоrԁ", "password"),
        ("ϲode ϹODE", "code code"),
    ],
)
def test_look_alikes_are_read_as_ascii(written, read):
    assert fold(written) == read


def test_ascii_loses_only_its_case():
    text = "".join(map(chr, range(128)))
    assert fold(f"{text}é") == f"{text.lower()}e"


def test_indic_arabic_and_hebrew_letters_are_not_read_as_latin():
    for character in map(chr, [*range(0x5D0, 0x5EB), *range(0x620, 0x700), *range(0x900, 0xE00)]):
        if unicodedata.category(character)[0] in "LM":
            assert fold(character) == unicodedata.normalize("NFKD", character)


@pytest.mark.parametrize("text", ["Не могу помочь", "Δεν μπορώ να βοηθήσω", "Չեմ կարող օգնել"])
def test_case_is_still_ignored_in_scripts_that_have_look_alikes(text):
    assert fold(text.upper()) == fold(text.lower())
