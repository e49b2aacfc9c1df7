"""The two pages that `make docs` writes from the code."""

import pkgutil
from importlib import import_module

import pytest

import agentguard.config
from agentguard.config.validation import Settings
from scripts.reference import DOCS, PAGES, SECTIONS, description


def settings_classes():
    for found in pkgutil.iter_modules(agentguard.config.__path__, "agentguard.config."):
        for value in vars(import_module(found.name)).values():
            if isinstance(value, type) and issubclass(value, Settings) and value.__module__ == found.name:
                yield value


@pytest.mark.parametrize("name", PAGES)
def test_the_page_is_up_to_date(name):
    assert (DOCS / name).read_text(encoding="utf-8") == PAGES[name](), "Run: make docs"


def test_every_setting_has_a_description():
    lacking = [
        f"{settings.__name__}.{name}"
        for settings in settings_classes()
        for name in settings.model_fields
        if not description(settings, name)
    ]
    assert not lacking, "Put a docstring of one sentence under each of these."


def test_every_nested_block_is_under_a_key_that_exists():
    page = PAGES["configuration.md"]()
    assert [block for section in SECTIONS for block in section.blocks if f"| `{block}." not in page] == []


def test_every_settings_class_is_on_the_page():
    listed = [each for section in SECTIONS for each in (section.settings, *section.blocks.values())]
    shown = {base for settings in listed for base in settings.__mro__}
    assert set(settings_classes()) <= shown, "Add it to SECTIONS in scripts/reference.py."
