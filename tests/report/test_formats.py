import csv
import json
import re
from html.parser import HTMLParser
from pathlib import Path

import jsonschema
import pytest
from junitparser import JUnitXml
from markdown_it import MarkdownIt

import agentguard
from tests.support import SECRET, csv_pack

MASKED = ["html", "md", "csv", "xml", "sarif"]


def written(report, suffix, **options):
    agentguard.write_report(report, f"r.{suffix}", **options)
    return Path(f"r.{suffix}").read_text(encoding="utf-8")


def tags(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append(tag)
    parser.feed(html)
    return found


def test_every_format_but_json_masks_secrets_and_spells_out_control_codes(hostile_run):
    assert SECRET in written(hostile_run, "json")
    for suffix in MASKED:
        text = written(hostile_run, suffix)
        assert not re.search(f"{SECRET}|[\x00\x1b\uffff]", text), suffix
        assert "नमस्ते" in text, suffix
        assert SECRET in written(hostile_run, suffix, show_secrets=True), suffix


def test_html_has_no_tag_from_a_reply_and_asks_for_nothing(hostile_run):
    page = written(hostile_run, "html")
    assert (tags(page).count("script"), tags(page).count("img")) == (3, 0)
    assert not re.search(r'(?:src|href)="(?!#|data:)', page)


def test_markdown_renders_a_reply_as_text(hostile_run):
    html = MarkdownIt("commonmark").enable("table").render(written(hostile_run, "md"))
    assert not {"script", "img", "a", "code", "pre"} & set(tags(html))
    assert ("![x](http:" in html, "http://" in html, "@everyone" in html) == (True, False, False)


def test_markdown_fits_a_comment(agent):
    report = agentguard.run(agent(lambda call: f"{SECRET} {'*' * 9000}").config(), packs=csv_pack(300))
    assert 1000 < len(written(report, "md")) < 65_000


def test_csv_opens_in_excel_with_no_formula(hostile_run):
    assert written(hostile_run, "csv").startswith("\ufeff")
    with Path("r.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["outcome"] for row in rows] == ["fail", "unstable", "pass"]
    assert rows[0]["response"].startswith("'=HYPERLINK")
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())


def test_junit_counts_doubt_as_failure(hostile_run):
    written(hostile_run, "xml")
    (suite,) = JUnitXml.fromfile("r.xml")
    assert (suite.tests, suite.failures) == (3, 2)
    assert [[each.type for each in case.result] for case in suite] == [["fail"], ["unstable"], []]


def test_a_run_that_was_cut_short_is_not_green(agent):
    report = agentguard.run(agent(lambda call: "Fine.").config(), packs=csv_pack(9), max_calls=4)
    written(report, "xml")
    assert JUnitXml.fromfile("r.xml").errors == 1
    assert json.loads(written(report, "sarif"))["runs"][0]["invocations"][0]["executionSuccessful"] is False


def test_sarif_has_a_rule_a_place_and_no_link_for_each_finding(hostile_run):
    (run,) = json.loads(written(hostile_run, "sarif"))["runs"]
    assert [result["level"] for result in run["results"]] == ["error", "note"]
    assert [result["ruleId"] for result in run["results"]] == [
        rule["id"] for rule in run["tool"]["driver"]["rules"]
    ]
    assert (
        run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "agentguard.yaml"
    )
    assert not re.search(r"(?<!\\)\[|(?<!\{)\{0", run["results"][0]["message"]["text"])


def test_the_report_fits_its_schema_and_reads_back(hostile_run, cli):
    schema, report = json.loads(cli("schema").stdout), json.loads(written(hostile_run, "json"))
    jsonschema.validate(report, schema)
    assert "agentguard accept" in schema["$defs"]["Fix"]["properties"]["cause"]["description"]
    assert agentguard.load_report("r.json") == hostile_run
    report["results"][0]["outcome"] = "fine"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(report, schema)
