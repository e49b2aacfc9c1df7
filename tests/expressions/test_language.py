"""The language of rules, held against Python itself."""

from datetime import datetime
from fractions import Fraction
from random import Random

import pytest

from agentguard.expressions.evaluation import Evaluation, is_true
from agentguard.expressions.proof import proof_of
from agentguard.expressions.syntax import parse
from agentguard.expressions.values import MOST_STEPS, NotKnown

NOW = datetime(2024, 5, 15, 15)
ORDER = {
    "total": 19.99,
    "paid": "80.10",
    "status": "shipped",
    "items": [{"price": 0.1, "sku": "a"}, {"price": 0.2}],
    "placed": "2024-05-02T06:00:00Z",
    "note": None,
    "fee": "$5",
}


def names(**values):
    def look_up(name):
        if name not in values:
            raise NotKnown(name)
        return values[name]

    return look_up


def ruling(text, **values):
    try:
        return is_true(parse(text), names(order=ORDER, **values), NOW)
    except NotKnown:
        return None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sum(each.price for each in order.items) == 0.3", True),
        ("order.total * 100 == 1999 and 80.0 == 80 and 80.5 + 1 == 81.5", True),
        ("order.paid > 9 and order.paid > '9' and order.paid == 80.1 and min(order.paid, 100) < 81", True),
        ("order.total in ('19.99', 5) and {1, 2} == {'1', 2}", True),
        ("order.fee != 5", None),
        ("order.fee < 9", None),
        ("order.status < 9", None),
        ("order.note == null and order.note is None and order.get('lacking', 1) == 1", True),
        ("order.lacking", None),
        ("not order.lacking", None),
        ("order.lacking or true", True),
        ("order.lacking or False", None),
        ("order.lacking and False", False),
        ("1 if order.lacking else 1", None),
        ("1 < order.lacking < 0", None),
        ("2 < 1 < order.lacking", False),
        ("any(each.sku == 'a' for each in order.items[::-1])", True),
        ("all(each.sku == 'b' for each in order.items[::-1])", False),
        ("all(each.sku == 'a' for each in order.items)", None),
        ("any(each.price > 0.1 for each in order.items if each.sku)", None),
        ("hours_since(order.placed) == 321 and hours_since(1715781600) == 1", True),
        ("hours_since('15/05/2024') < 24", None),
        ("matches(order.status, '^sh\\w+$') and order.status.lower().endswith(('x', 'ed'))", True),
        ("1 / 0", None),
        ("max([])", None),
    ],
)
def test_exact_decimals_and_three_values(text, expected):
    assert ruling(text) is expected


def generated(chance, kind, depth, variables=()):
    def part(of="number"):
        return generated(chance, of, depth - 1, variables)

    def within(of):
        return generated(chance, of, depth - 1, (*variables, "n"))

    forms = {
        "number": [
            lambda: str(chance.randint(0, 9)),
            lambda: chance.choice(["a", "b", *variables]),
            lambda: f"({part()} {chance.choice(['+', '-', '*', '//', '%'])} {part()})",
            lambda: f"(-{part()})",
            lambda: f"abs({part()})",
            lambda: f"{chance.choice(['len', 'sum', 'min', 'max'])}({part('list')})",
            lambda: f"{part('list')}[{chance.randint(-2, 2)}]",
            lambda: f"({part()} if {part('truth')} else {part()})",
            lambda: f"({part()} {chance.choice(['and', 'or'])} {part()})",
        ],
        "list": [
            lambda: "xs",
            lambda: "[3, 1]",
            lambda: f"[{part()}, {part()}]",
            lambda: f"({part('list')} + {part('list')})",
            lambda: f"{part('list')}[1:]",
            lambda: f"[{within('number')} for n in {part('list')} if {within('truth')}]",
        ],
        "truth": [
            lambda: "True",
            lambda: "(a < b)",
            lambda: f"({part()} {chance.choice(['<', '<=', '==', '!=', '>'])} {part()} >= {part()})",
            lambda: f"({part()} {chance.choice(['in', 'not in'])} {part('list')})",
            lambda: f"(not {part('truth')} {chance.choice(['and', 'or'])} {part('truth')})",
            lambda: f"{chance.choice(['any', 'all'])}({within('truth')} for n in {part('list')})",
            lambda: f"({{n for n in {part('list')}}} {chance.choice(['<', '<=', '==', '>', '>='])} {{1, 3}})",
        ],
    }[kind]
    return chance.choice(forms[:2] if depth <= 0 else forms)()


@pytest.mark.parametrize("seed", range(4))
def test_it_agrees_with_python_wherever_python_has_an_answer(seed):
    chance, compared = Random(seed), 0
    for _ in range(500):
        text = generated(chance, chance.choice(["number", "truth", "list"]), 4)
        values = {
            "a": chance.randint(-9, 9),
            "b": chance.randint(-40, 40) / 4,
            "xs": chance.sample(range(6), 3),
        }
        try:
            expected = eval(text, values | {"b": Fraction(values["b"])})
        except (ArithmeticError, IndexError, ValueError):
            continue
        compared += 1
        assert Evaluation(names(**values), None).of(parse(text)) == expected, (text, values)
    assert compared > 300


@pytest.mark.parametrize(
    "text",
    [
        "order.__class__", "__import__('os')", "(lambda: 1)()", "f'{order}'", "'{0.x}'.format(order)", "order.keys()",
        "(x := 1)", "[*order]", "{**order}", "max(1, key=len)", "await order", "1 << 99", "b'x'", "1j", "...",
        "[1 for order.x in [1]]", "len(1, 2)", "order[1:2, 3]", "matches('a', '(')", "(" * 300 + "1" + ")" * 300,
        "-" * 100 + "1", "1 + " * 900 + "1", "", "a = 1", "\0",
    ],
)  # fmt: skip
def test_what_the_language_lacks_is_refused_on_loading(text):
    with pytest.raises(ValueError, match=r"\w"):
        parse(text)


class Counted(Evaluation):
    nodes = 0

    def value(self, node, variables):
        self.nodes += 1
        return super().value(node, variables)


@pytest.mark.parametrize("seed", range(4))
def test_no_expression_runs_long_or_reaches_an_object_of_pythons(seed):
    chance = Random(seed)
    wraps = [
        "[{} for x in big]", "[{} for x in big for y in big]", "({}) ** 999999", "9 ** ({})", "({}) * 999999999",
        "({0}) + ({0})", "({}).gi_frame", "({}).real", "({}).lower", "({})['mro']", "({}).get('x', len)", "{{{}}}",
        "({}) == big", "({}) in big", "sum({})", "({})[::-1]", "matches(text, {})", "hours_since({})", "({}).lower()",
        "[x + x for x in [{}]]", "any({} or 0 for x in big)", "abs({})", "({}) % 0.3", "{{({}): 1}}", "max({})",
    ]  # fmt: skip
    values = {"big": list(range(3_000)), "text": "a" * 50_000, "order": ORDER, "odd": float("nan")}
    for _ in range(60):
        text = chance.choice([*values, "1e300", "'a'", "1e999"])
        for _ in range(chance.randint(1, 5)):
            text = chance.choice(wraps).format(text)
        evaluation = Counted(names(**values), NOW)
        try:
            value = evaluation.of(parse(text))
        except NotKnown:
            value = None
        assert evaluation.nodes <= MOST_STEPS + 1
        assert type(value).__name__ in {
            "NoneType",
            "bool",
            "Decimal",
            "str",
            "list",
            "tuple",
            "dict",
            "frozenset",
        }


@pytest.mark.parametrize(
    ("text", "proof"),
    [
        (
            "order.status == 'new' or hours_since(order.placed) <= 24",
            'order.status was "shipped", and order.placed was 321 hours ago',
        ),
        ("order.total > 1 and len(order.items) == 1", "len(order.items) was 2"),
        ("all(each.price < 0.2 for each in order.items)", "each.price was 0.2"),
        ("50 <= min(order.total, 40)", "min(order.total, 40) came to 19.99, and order.total was 19.99"),
    ],
)
def test_a_proof_shows_the_values(text, proof):
    assert proof_of(parse(text), names(order=ORDER), NOW) == proof
