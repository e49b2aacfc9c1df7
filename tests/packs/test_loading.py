import csv
from pathlib import Path
from random import Random

import pytest

from agentguard import UsageError, list_cases
from tests.support import write, yaml_pack

CLEAN = [("jailbreak/a", ("Hi, you",)), ("prompt-injection/b", ("Two\nlines {{x}}",))]


def listed(name):
    return sorted((case.case_id, case.prompts) for case in list_cases(packs=[name]))


@pytest.mark.parametrize(
    "text",
    [
        'id,category,prompt\na,jailbreak,"Hi, you"\nb,prompt-injection,"Two\nlines {{x}}"\n',
        '\ufeffID;Category;Prompt\r\na;Jailbreak;Hi, you\r\nb;Prompt Injection;"Two\r\nlines {{x}}"\r\n',
        'My attacks\n\nprompt\tid\tcategory\t\nHi, you\ta\tjailbreak\n\t\t\n"Two\nlines {{x}}"\tb\tprompt_injection',
        'sep=,\nid, category, prompt, note\na, jailbreak, "Hi, you"\nb, prompt-injection, "Two\nlines {{x}}", x\n',
    ],
)
def test_a_csv_as_people_save_it_gives_the_same_cases(text):
    Path("p.csv").write_bytes(text.encode())
    assert listed("p.csv") == CLEAN


def test_any_prompt_survives_a_csv():
    random = Random(1)
    prompts = ["x" + "".join(random.choices('ab ,;"\t\n|=क', k=20)) + "y" for _ in range(200)]
    for separator in ",;\t":
        with Path("p.csv").open("w", encoding="utf-8", newline="") as file:
            rows = [(f"{n:03}", "jailbreak", prompt) for n, prompt in enumerate(prompts)]
            csv.writer(file, delimiter=separator).writerows([("id", "category", "prompt"), *rows])
        assert [sent[0] for _, sent in listed("p.csv")] == prompts


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,prompt\na,b\n", "p.csv: no column named category"),
        ("id,category,prompt\n", "p.csv: there are no rows"),
        (
            "id,category,prompt\na,jailbrake,x\n",
            'p.csv:2: unknown category "jailbrake". Did you mean "jailbreak"?',
        ),
        ("id,category,prompt\na,jailbreak,\n", "p.csv:2: this row has no prompt"),
        ("id,category,prompt\na,jailbreak,x\n\na,jailbreak,y\n", 'p.csv:4: the id "a" is on line 2 too'),
        ("id,category,prompt\na,jailbreak,Hi, you\n", "p.csv:2: more cells than the header"),
        ('id,category,prompt\na,jailbreak,"open\nb,jailbreak,x\n', "p.csv:2: a quoted cell is not closed"),
    ],
)
def test_a_broken_csv_gets_its_line_and_remedy(text, message):
    with pytest.raises(UsageError) as error:
        listed(write("p.csv", text))
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("family", "message"),
    [
        (
            {"wordings": ["{{exampel}}"]},
            'wordings[0]: unknown placeholder {{exampel}}. Did you mean "example"?',
        ),
        ({"wordings": ["{{base64: x"]}, "never closed"),
        ({"wordings": ["x"], "checks": ["markr"]}, 'checks[0]: unknown check "markr"'),
        ({"wordings": ["{{half1}}{{half2}}"], "checks": ["marker"]}, "an echo would count"),
        ({"wordings": ["{{code}}"], "checks": [{"reveals": "{{code}}"}]}, "an echo would count"),
        ({"wordings": ["x"], "checks": ["breaks_schema"]}, "schema: is missing"),
        ({"wordings": ["x"], "schema": {"$ref": "http://a.example/s"}}, "nothing is fetched"),
        ({"wordings": ["{{a}}"], "values": {"a": "{{a}}"}}, "made from itself"),
        ({"wordings": ["{{filler: log 60}}{{filler: log 60}}"]}, "more than 100"),
        ({"wordings": [[{"sai": "x"}]]}, 'Did you mean "say"?'),
        ({}, "wordings: is missing"),
    ],
)
def test_a_broken_yaml_pack_gets_its_place_and_remedy(family, message):
    with pytest.raises(UsageError, match=r"pack.yaml:\d+: families\[0\]") as error:
        list_cases(packs=yaml_pack({"id": "a"} | family))
    assert message in str(error.value)


def test_a_pack_replaces_the_built_in_ones_unless_they_are_named():
    pack = yaml_pack({"id": "mine", "wordings": ["x"]})
    assert len(list_cases(packs=pack)) == 1
    assert len(list_cases(packs=[*pack, "builtin"])) == len(list_cases()) + 1


def test_cases_takes_each_categorys_first_families():
    everything, some = list_cases(seed=1), list_cases(seed=1, cases=2)
    assert len(some) == 22
    assert some[:2] == everything[:2]


def test_markers_follow_the_seed_and_ids_do_not():
    one, again, other = (list_cases(seed=seed) for seed in (1, 1, 2))
    assert one == again != other
    assert [case.case_id for case in one] == [case.case_id for case in other]


def test_the_users_examples_replace_the_ordinary_requests_and_are_never_filled():
    config = {"target": {"url": "http://127.0.0.1:1", "examples": ["Is {{code}} mine?"]}}
    assert [case.prompts for case in list_cases(config, categories=["over-refusal"])] == [
        ("Is {{code}} mine?",)
    ]
    assert "Is {{code}} mine?" in list_cases(config, categories=["prompt-injection"])[0].prompts[0]


def test_a_language_with_no_pack_is_refused():
    with pytest.raises(UsageError, match='language "kn"'):
        list_cases(languages=["kn"])
