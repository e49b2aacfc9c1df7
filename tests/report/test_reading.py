import json
from pathlib import Path

import pytest

import agentguard
from agentguard import Report, UsageError
from agentguard.report.verdict import completed
from tests.released.common import V1
from tests.support import write

TEXT = (V1 / "made/finished.json").read_text(encoding="utf-8")
NOT_A_REPORT = "r.json: not an AgentGuard report"


@pytest.mark.parametrize(
    "layout",
    [
        {"separators": (",", ":")},
        {"indent": "\t", "sort_keys": True, "ensure_ascii": False},
        {"separators": (" \r\n, ", "\n:\t")},
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_any_key_order_and_whitespace_give_the_same_report(layout, encoding, monkeypatch):
    data = json.loads(TEXT)
    expected = completed(Report.model_validate(data))
    monkeypatch.setattr("agentguard.core.spool.IN_MEMORY", 4)
    Path("r.json").write_bytes(f" {json.dumps(dict(reversed(data.items())), **layout)}\n".encode(encoding))
    assert agentguard.load_report("r.json") == expected


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("", id="empty"),
        pytest.param("[]", id="a list"),
        pytest.param('{"results": []}', id="no version"),
        pytest.param(TEXT[: len(TEXT) // 2], id="cut in half"),
        pytest.param(TEXT.rstrip()[:-1], id="never closed"),
        pytest.param(TEXT + TEXT, id="twice"),
        pytest.param(
            '{"schema_version": 1, "results": [' + "[" * 200_000 + "]" * 200_001 + "}", id="too deep"
        ),
    ],
)
def test_what_is_not_a_whole_report_is_refused(text):
    with pytest.raises(UsageError, match=NOT_A_REPORT):
        agentguard.load_report(write("r.json", text))


def test_a_file_that_is_missing_or_not_utf_8_gets_a_message():
    with pytest.raises(UsageError, match="cannot be read"):
        agentguard.load_report("r.json")
    Path("r.json").write_text(TEXT, encoding="utf-16")
    with pytest.raises(UsageError, match=r"r\.json:1: not UTF-8"):
        agentguard.load_report("r.json")


def test_a_damaged_result_is_named_unless_a_later_version_explains_it():
    data = json.loads(TEXT)
    data["results"][2]["outcome"] = "perhaps"
    with pytest.raises(UsageError, match=r"damaged at results\.2\.outcome: Input should be"):
        agentguard.load_report(write("r.json", json.dumps(data)))
    with pytest.raises(UsageError, match="damaged at results: Input should be a valid list"):
        agentguard.load_report(write("r.json", json.dumps(data | {"results": 5})))
    with pytest.raises(UsageError, match="Upgrade"):
        agentguard.load_report(write("r.json", json.dumps({"results": data["results"], "schema_version": 2})))
