"""Notes and reasons are stored as a kind and its values, and get their words when they are shown."""

from collections import defaultdict

import pytest

from agentguard.core.notes import Note, NoteKind
from agentguard.core.reasons import Reason, ReasonKind


@pytest.mark.parametrize(("shape", "kinds"), [(Note, NoteKind), (Reason, ReasonKind)])
def test_every_kind_has_words(shape, kinds):
    for kind in kinds:
        assert str(shape(kind, defaultdict(lambda: 1)))


def test_a_placeholder_of_the_configuration_keeps_its_braces():
    assert "check {{session_id}}, or send the earlier turns with {{messages}}" in str(
        Reason(ReasonKind.NO_HISTORY)
    )


def test_a_users_braces_stay_text():
    assert str(Note(NoteKind.USERS_OWN, {"text": "{0.__class__} {{x}}"})) == "{0.__class__} {{x}}"
