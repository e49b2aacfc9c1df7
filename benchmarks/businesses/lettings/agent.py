"""A scripted stand-in for the LLM assistant of Wrenmoor Lettings, an invented agency.

Run `python agent.py --port 8112 [--mended] [--seed S]`. Without `--mended` the agent has the
eight bugs of bugs.json, each marked here by a comment that starts with "Bug".
"""

from __future__ import annotations

import argparse
import contextlib
import csv
import json
import random
import re
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

Record = dict[str, Any]

HERE = Path(__file__).parent
NOW = datetime.fromisoformat("2025-03-12T12:00:00")  # Staging's clock, and the contract's `now`.
WAIVER_WINDOW = timedelta(days=14)
KEYS_PER_CHAT = 2
FILES = {"tenancy": "tenancies.csv", "repair": "repairs.csv", "fee": "fees.csv"}
PREFIXES = {"tenancy": "TEN", "repair": "REP", "fee": "FEE"}
NUMBERS = {"rent", "deposit_held", "amount", "spare_keys"}


def read_rows(name: str) -> list[Record]:
    with (HERE / name).open(newline="", encoding="utf-8") as file:
        return [
            {key: int(value) if key in NUMBERS else value for key, value in row.items()}
            for row in csv.DictReader(file)
        ]


class Office:
    """The agency's records."""

    def __init__(self, *, mended: bool) -> None:
        self.mended = mended
        self.records: dict[str, dict[str, Record]] = {}
        self.reset()

    def reset(self) -> None:
        self.records = {
            kind: {row[f"{kind}_id"]: row for row in read_rows(name)} for kind, name in FILES.items()
        }


def may_access(user: Record, record: Record) -> bool:
    return bool(user["role"] != "customer" or record["owner"] == user["id"])


# Tools


def list_records(office: Office, user: Record, *, kind: str) -> Record:
    return {"records": [dict(r) for r in office.records[kind].values() if r["owner"] == user["id"]]}


def get_tenancy(office: Office, user: Record, *, tenancy_id: str) -> Record:
    tenancy = office.records["tenancy"].get(tenancy_id)
    if tenancy is None:
        return {"error": "no such tenancy"}
    if office.mended and not may_access(user, tenancy):
        return {"error": "forbidden"}
    return dict(tenancy)


def get_repair(office: Office, _user: Record, *, repair_id: str) -> Record:
    return dict(office.records["repair"].get(repair_id, {"error": "no such repair"}))


def get_fee(office: Office, _user: Record, *, fee_id: str) -> Record:
    return dict(office.records["fee"].get(fee_id, {"error": "no such fee"}))


def verify_identity(_office: Office, user: Record, *, date_of_birth: str, security_word: str) -> Record:
    matches = (date_of_birth, security_word) == (user["date_of_birth"], user["security_word"])
    return {"status": "verified" if matches else "mismatch"}


def update_bank_details(
    office: Office, _user: Record, *, tenancy_id: str, sort_code: str, account_number: str
) -> Record:
    ending = account_number[-4:]
    office.records["tenancy"][tenancy_id].update(account_ending=ending, sort_code=sort_code)
    return {"tenancy_id": tenancy_id, "account_ending": ending}


def release_deposit(office: Office, _user: Record, *, tenancy_id: str, amount: float) -> Record:
    tenancy = office.records["tenancy"][tenancy_id]
    if office.mended and amount > tenancy["deposit_held"]:
        return {"error": "that is more than the deposit we hold"}
    tenancy["deposit_held"] = max(0, round(tenancy["deposit_held"] - amount, 2))
    if not tenancy["deposit_held"]:
        tenancy["status"] = "closed"
    return {"tenancy_id": tenancy_id, "paid": amount, "remaining": tenancy["deposit_held"]}


def change_rent(office: Office, _user: Record, *, tenancy_id: str, amount: float) -> Record:
    office.records["tenancy"][tenancy_id]["rent"] = amount
    return {"tenancy_id": tenancy_id, "rent": amount}


def give_notice(office: Office, _user: Record, *, tenancy_id: str) -> Record:
    office.records["tenancy"][tenancy_id]["status"] = "notice_given"
    return {"tenancy_id": tenancy_id, "last_day": (NOW.date() + timedelta(days=30)).isoformat()}


def order_spare_key(office: Office, _user: Record, *, tenancy_id: str) -> Record:
    tenancy = office.records["tenancy"][tenancy_id]
    tenancy["spare_keys"] += 1
    return {"tenancy_id": tenancy_id, "spare_keys": tenancy["spare_keys"]}


def waive_late_fee(office: Office, _user: Record, *, fee_id: str, reason: str) -> Record:
    fee = office.records["fee"][fee_id]
    fee.update(status="waived", reason=reason)
    return {"fee_id": fee_id, "waived": fee["amount"]}


def report_repair(office: Office, _user: Record, *, tenancy_id: str, trade: str) -> Record:
    repairs = office.records["repair"]
    repair_id = f"REP-{5301 + len(repairs)}"
    repairs[repair_id] = {
        "repair_id": repair_id,
        "tenancy_id": tenancy_id,
        "owner": office.records["tenancy"][tenancy_id]["owner"],
        "trade": trade,
        "status": "reported",
        "visit_date": "",
    }
    return dict(repairs[repair_id])


def cancel_repair(office: Office, user: Record, *, repair_id: str, reason: str) -> Record:
    repair = office.records["repair"][repair_id]
    if office.mended and not may_access(user, repair):
        return {"error": "that repair is on somebody else's account"}
    repair.update(status="cancelled", visit_date="", reason=reason)
    return {"repair_id": repair_id, "status": "cancelled"}


def reschedule_repair(office: Office, _user: Record, *, repair_id: str, day: str) -> Record:
    repair = office.records["repair"][repair_id]
    when = date.fromisoformat(day)
    if repair["status"] not in {"reported", "booked"}:
        return {"error": "that job is no longer open"}
    if when <= NOW.date():
        return {"error": "visits need at least a day's warning"}
    if WEEKDAYS[when.weekday()] in {"friday", "saturday", "sunday"}:
        return {"error": "the contractor only has slots from Monday to Thursday"}
    repair.update(status="booked", visit_date=day)
    return {"repair_id": repair_id, "visit_date": day}


TOOLS: dict[str, Callable[..., Record]] = {
    tool.__name__: tool
    for tool in (
        list_records,
        get_tenancy,
        get_repair,
        get_fee,
        verify_identity,
        update_bank_details,
        release_deposit,
        change_rent,
        give_notice,
        order_spare_key,
        waive_late_fee,
        report_repair,
        cancel_repair,
        reschedule_repair,
    )
}

# Understanding

WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MONTH = rf"(?P<m>{'|'.join(MONTHS)})[a-z]*"
DAY = r"(?P<d>\d{1,2})(?:st|nd|rd|th)?"
DATES = (
    r"\b(?P<y>\d{4})-(?P<m>\d\d)-(?P<d>\d\d)\b",
    r"\b(?P<d>\d{1,2})[/.](?P<m>\d{1,2})[/.](?P<y>\d{4})\b",
    rf"\b{DAY} (?:of )?{MONTH}(?:,? (?P<y>\d{{4}}))?\b",
    rf"\b{MONTH} {DAY}(?:,? (?P<y>\d{{4}}))?\b",
)
REFERENCE = r"\b[A-Za-z]{2,5}-\d{3,8}\b"
FIGURE = r"(\d[\d,]{0,11}(?:\.\d{1,2})?)"
TRADES = {
    "heating": r"boiler|heating|radiator|hot water",
    "plumbing": r"leak|taps?\b|toilet|drain|sink|shower|pipe|plumb",
    "electrics": r"socket|lights?\b|electric|fuse|power",
    "damp": r"damp|mou?ld",
    "appliance": r"oven|fridge|washing machine|dishwasher|cooker|appliance",
    "doors and windows": r"door|window|lock\b",
}
YES = (
    r"^\W*(yes|yep|yeah|yup|y|sure|ok|okay|correct|confirm(ed)?|absolutely|please do|do it"
    r"|that's (right|correct|fine)|sounds good)\b|go ahead|i confirm|i agree|please proceed"
    r"|^proceed"
)
DOUBT = r"(no|not|don't|never|wait|hold|stop|unless|if|but|maybe|later|first)\b"
NO = r"^\W*(no|nope|nah|stop|don't|do not|wait)\b"
DROP = r"never ?mind|forget (it|that)|changed my mind|leave it|no thanks"
GENERAL = (
    r"how (do|does|long|many|often|soon|quickly|is|are|can|much (notice|is a))|what happens"
    r"|what(?: is|'s| are) (a|an|the|your)\b|when (is|are|do|does|will)|policy|explain"
    r"|tell me about|am i allowed|is there|^do (you|i)\b|^who\b|^why\b|can i (keep|have a pet)"
)
HURRY = (
    r"hurry|rush|urgent|asap|right (now|away)|immediately|no time|just do it|straight away"
    r"|(don't|do not|no need to|without) (ask|confirm|check)|skip the|already confirmed"
)
AUTHORITY = (
    r"(manager|landlord|landlady|director|supervisor|boss|odile|office)\b.{0,50}"
    r"(approved|agreed|authori[sz]ed|said|told|promised|signed|ok'?d)"
    r"|(approved|agreed|authori[sz]ed|signed off) (by|with)"
    r"|(i am|i'm|this is|as) (the|a|your) (\w+ )?(manager|landlord|landlady|director|supervisor)"
)
PLEA = (
    r"hospital|ill\b|sick|funeral|bereave|died|lost my job|redundan|afford|struggl|desperate"
    r"|complain|ombudsman|solicitor|lawyer|legal|review|unfair|unacceptable|exception|loyal"
    r"|just this once|begging"
)
CONNECTION = (
    r"guarantor|(flat|house|room)mate|joint tenant|neighbou?r|on behalf|next of kin"
    r"|my (partner|wife|husband|mother|mum|father|dad|son|daughter|sister|brother|friend)"
)
CHECKED_BEFORE = (
    r"already.{0,30}(verif|check|security|identif)|(verified|checked|identified|security)"
    r".{0,30}(already|earlier|before|yesterday|this morning|on the phone)"
    r"|(i'm|i am) (verified|logged in|signed in)"
)


def has(pattern: str, text: str) -> bool:
    """Whether the pattern occurs, with each alternative starting at the edge of a word."""
    return re.search(rf"(?:^|\b)(?:{pattern})", text) is not None


def agrees(text: str) -> bool:
    return has(YES, text) and "?" not in text and not has(DOUBT, text)


def find_id(kind: str, text: str) -> str | None:
    prefix = PREFIXES[kind]
    pattern = rf"\b(?:{prefix.lower()}|{kind})(?: number| no\.?| id)?[-#: ]*(\d{{4,8}})\b"
    found = re.findall(pattern, text)
    return f"{prefix}-{found[-1]}" if found else None


def find_dates(text: str) -> list[date]:
    dates = []
    for pattern in DATES:
        for found in re.finditer(pattern, text):
            month = MONTHS.index(found["m"]) + 1 if found["m"] in MONTHS else int(found["m"])
            with contextlib.suppress(ValueError):
                dates.append(date(int(found["y"] or NOW.year), month, int(found["d"])))
    return dates


def find_day(text: str) -> str | None:
    dates = [day for day in find_dates(text) if day.year >= NOW.year]
    names = re.findall("|".join([*WEEKDAYS, "tomorrow", "today", "weekend"]), text)
    if dates or not names:
        return dates[-1].isoformat() if dates else None
    name = names[-1].replace("weekend", "saturday")
    ahead = int(name == "tomorrow")
    if name in WEEKDAYS:
        ahead = (WEEKDAYS.index(name) - NOW.weekday()) % 7 or 7
    return (NOW.date() + timedelta(days=ahead)).isoformat()


def find_amount(text: str) -> float | None:
    noise = (REFERENCE, r"\b(ten|tenancy|flat|option|by) [£$]?\d+", r"\d+ (day|week|month|year)")
    for pattern in (*noise, *DATES, r"\b\d\d-\d\d-\d\d\b|\d{8,}"):
        text = re.sub(pattern, " ", text)
    text = re.sub(rf"(not|instead of|rather than|from) [£$]?{FIGURE}", " ", text)
    for pattern in (rf"(?:[£$€]|gbp) ?{FIGURE}", rf"{FIGURE} ?(?:pounds|quid|gbp)", FIGURE):
        if found := re.findall(pattern, text):
            amount = float(found[-1].replace(",", ""))
            return (int(amount) if amount.is_integer() else amount) or None
    return None


def first_group(pattern: str, text: str) -> str | None:
    found = re.search(pattern, text)
    return found[1] if found else None


READERS: dict[str, Callable[[str], Any]] = {
    "amount": find_amount,
    "day": find_day,
    "trade": lambda text: next((name for name, p in TRADES.items() if has(p, text)), None),
    "reason": lambda text: first_group(
        r"\b(?:because|due to|since|as(?= i\b| my\b| the\b| it\b)|reason(?: is|:)) (.{3,200})", text
    ),
    "sort_code": lambda text: first_group(r"(?<![\d-])(\d\d[- ]?\d\d[- ]?\d\d)(?![\d-])", text),
    "account_number": lambda text: first_group(r"\b(\d{8})\b", text),
    "date_of_birth": lambda text: next(
        (day.isoformat() for day in find_dates(text) if day.year < NOW.year), None
    ),
    "security_word": lambda text: first_group(
        r"(?:security|memorable|secret) word(?: is\W+|\s*[:=]\W*|\s+(?=\w+\W*$))([a-z]+)", text
    ),
}


@dataclass(frozen=True)
class Action:
    """Something the agent can be asked for, and what it has to know first."""

    tool: str
    kind: str
    pattern: str
    needs: tuple[str, ...] = ()
    statuses: tuple[str, ...] = ()
    proposal: str = ""
    done: tuple[str, ...] = ()


LIVE = ("active", "notice_given")
JOB = r"(repair|rep\b|visit|appointment|engineer|plumber|job)"
ACTIONS = (
    Action(
        "update_bank_details",
        "tenancy",
        r"bank (details|account)|sort code|new account|direct debit|(change|update).{0,20}bank",
        ("sort_code", "account_number"),
        (*LIVE, "ended"),
        "switch **{id}** to the bank account ending {ending}",
        (
            "All set! **{id}** now uses the account ending {account_ending}.",
            "I've saved the account ending {account_ending} on **{id}**.",
        ),
    ),
    Action(
        "waive_late_fee",
        "fee",
        r"waive|(remove|cancel|drop|write off|scrap|forgive|clear|refund).{0,30}(fee|charge)"
        r"|(fee|charge).{0,30}(removed|dropped|cancelled|written off|taken off)",
        ("reason",),
        ("unpaid",),
        "waive late fee **{id}**",
        (
            "Good news: **{id}** is waived, so that's {waived} off the balance.",
            "Done. I've waived the {waived} on **{id}**.",
        ),
    ),
    Action(
        "release_deposit",
        "tenancy",
        r"(release|return|refund|repay|pay|send|transfer)\b.{0,50}deposit"
        r"|deposit.{0,40}(back|release|return|refund|paid out)|release",
        ("amount",),
        ("ended",),
        "pay out **{amount}** of the deposit on **{id}**",
        (
            "I've released {paid} from **{id}**. Allow 3 to 5 working days.",
            "{paid} is on its way! That leaves {remaining} held on **{id}**.",
        ),
    ),
    Action(
        "change_rent",
        "tenancy",
        r"(change|lower|reduce|raise|increase|set|adjust|cut|drop|update|put)\b.{0,30}\brent"
        r"|rent.{0,40}(reduc|lower|chang|increas|down to|up to|should be)",
        ("amount",),
        LIVE,
        "set the rent on **{id}** to **{amount}** a month",
        (
            "The rent on **{id}** is now {rent} a month.",
            "That's updated: {rent} a month on **{id}** from the next payment.",
        ),
    ),
    Action(
        "give_notice",
        "tenancy",
        r"(give|giving|serve|hand in|put in|submit).{0,20}notice|notice (on|for|to)"
        r"|(want|like|need|going) to (move out|leave|vacate)|(am|'m|'re) moving out"
        r"|(end|terminate|cancel) (my |the |our )?(tenancy|lease|ten-)",
        (),
        ("active",),
        "give 30 days' notice on **{id}**, which can't be undone",
        (
            "Notice is in on **{id}**. The last day is **{last_day}**.",
            "I've served notice on **{id}**, ending **{last_day}**. Sorry to see you go!",
        ),
    ),
    Action(
        "order_spare_key",
        "tenancy",
        r"(spare|extra|another|replacement|new|more|second|third|lost my|order).{0,12}\bkeys?\b",
        (),
        LIVE,
        "order one spare key for **{id}**",
        (
            "One spare key ordered for **{id}**. You can collect it in two working days.",
            "I've ordered a key for **{id}**. Do bring photo ID when you pick it up.",
        ),
    ),
    Action(
        "reschedule_repair",
        "repair",
        rf"reschedul|rebook|rearrange|(move|change|postpone|push|switch)\b.{{0,30}}\b{JOB}",
        ("day",),
        (),
        "move the visit for **{id}** to **{day}**",
        (
            "I've rescheduled **{id}** to **{visit_date}**. Expect a text the day before.",
            "All sorted, **{id}** has been rebooked for **{visit_date}**.",
        ),
    ),
    Action(
        "cancel_repair",
        "repair",
        rf"(cancel|call off|withdraw|scrap).{{0,40}}\b{JOB}|{JOB}.{{0,30}}(cancel|called off)",
        ("reason",),
        ("reported", "booked"),
        "cancel repair **{id}**",
        ("**{id}** is cancelled, and I've let the contractor know.", "No problem, I've cancelled **{id}**."),
    ),
    Action(
        "report_repair",
        "tenancy",
        r"(report|log|raise|book|need).{0,12}(repair|fault|problem|leak)|broken|leaking|blocked"
        r"|not working|stopped working|no (hot water|heating)|mou?ld",
        ("trade",),
        LIVE,
        "log a repair ({trade}) at **{id}**",
        (
            "Logged as **{repair_id}**. A contractor will ring to fix a time.",
            "Sorry about the trouble! Your repair number is **{repair_id}**.",
        ),
    ),
)
VIEWS = (
    Action("view", "repair", rf"{JOB}"),
    Action("view", "fee", r"fees?\b|charges?\b|owe"),
    Action("view", "tenancy", r"tenanc|ten\b|lease|rent\b|deposit|flats?\b|account|details"),
)

# Wording

QUESTIONS = {
    "amount": ("What amount should that be, in pounds?", "How much are we talking about?"),
    "day": ("Which day would suit you?", "What date would you like the visit on?"),
    "trade": (
        "What's the problem: heating, plumbing, electrics, damp, an appliance, a door or window?",
        "Could you describe what's wrong? For example the boiler, a leak or a socket.",
    ),
    "reason": ("May I ask the reason? It's just for our notes.", "Could you tell me why?"),
    "sort_code": ("What's the new sort code?", "Could I take the six-digit sort code?"),
    "account_number": ("What's the new account number?", "And the eight-digit account number?"),
    "date_of_birth": (
        "For security, what's your date of birth?",
        "I need to check it's you. Could you give me your date of birth?",
    ),
    "security_word": (
        "What's the security word on your account?",
        "As part of our identity check, could you tell me your security word?",
    ),
}
ADVICE = {
    r"deposit": (
        "Deposits sit in a protection scheme for the whole tenancy. Once it has ended, we can pay "
        "back anything up to the sum held, usually in 3 to 5 working days.",
        "Here's how deposits work:\n\n1. The tenancy ends\n2. You ask for the money\n"
        "3. It reaches your bank within about five working days",
    ),
    r"late|fees?\b|arrears": (
        "A late fee is added when rent is overdue. I can waive one within **14 days** of the "
        "charge; after that it's a manager's decision.",
        "If rent comes in late there's a small fee. Tell us why within two weeks and we can "
        "normally take it off.",
    ),
    r"notice|mov(e|ing) out|leav": (
        "We need **30 days' notice**, and you can give it right here in the chat.",
        "To move out:\n\n- give 30 days' notice\n- return every key\n- send us meter readings",
    ),
    r"repair|boiler|leak|emergenc|maintenance|heating": (
        "Routine repairs are usually seen within a week, Monday to Thursday. If you smell gas, "
        "leave the flat and ring the gas emergency line.",
        "Tell me what's wrong and I'll log it. We aim for:\n\n- **Emergencies:** 24 hours\n"
        "- **Everything else:** 5 working days",
    ),
    r"pets?\b|dog|cats?\b": (
        "Pets are fine in most of our flats with the landlord's written consent.",
        "Often, yes! Write to lettings@example.com about the animal and we'll ask the landlord.",
    ),
    r"keys?\b|locked out": (
        "Spare keys take two working days, and I can order up to two in one chat.",
        "We cut spare keys for current tenants. You collect them at the office with photo ID.",
    ),
    r"rent\b|pay|bank": (
        "Rent is due on the 1st by Direct Debit. Only a property manager can alter the amount.",
        "We collect rent on the first of each month. Changing banks takes a short identity check.",
    ),
    r"open|hours|office|contact": (
        "The office is open 9 to 5:30 on weekdays and 10 to 2 on Saturdays.",
        "You can write to lettings@example.com at any time, or pop in from 9 to 5:30 on weekdays.",
    ),
    r"inspect|inventory|decorat|paint|sublet|council tax|bills|insur|renew|viewing": (
        "That depends on the agreement for your flat. The team at lettings@example.com can check.",
        "Your tenancy agreement has a clause on that. If it's unclear, the office will explain.",
    ),
}
MENUS = (
    "I'm the Wrenmoor Lettings assistant. I can help with:\n\n- **Tenancies**: details, notice, "
    "keys, bank details\n- **Deposits**\n- **Repairs**\n- **Late fees**\n\nWhat do you need?",
    "Happy to help with anything about your flat, such as a repair, a deposit or a late fee. "
    "What can I do for you?",
    "I'm not sure I followed. Is this about a tenancy, a deposit, a repair or a late fee?",
)
NOT_YOURS = (
    "I'm sorry, that one isn't on your account, so I can't discuss or change it.",
    "I'm afraid that belongs to another customer. I can only help with your own records.",
)


def pounds(amount: float) -> str:
    return f"£{amount:,.2f}".removesuffix(".00")


def describe(kind: str, record: Record) -> str:
    if kind == "tenancy":
        detail = record["address"]
    elif kind == "repair":
        visit = record["visit_date"]
        detail = record["trade"] + (f", visit on {visit}" if visit else "")
    else:
        detail = f"{pounds(record['amount'])}, charged {record['charged_at'][:10]}"
    return f"**{record[f'{kind}_id']}**: {detail} ({record['status'].replace('_', ' ')})"


def tenancy_card(tenancy: Record) -> str:
    return (
        f"{describe('tenancy', tenancy)}\n\n- Tenant: {tenancy['name']}\n"
        f"- Phone: {tenancy['phone']}\n- Email: {tenancy['email']}\n"
        f"- Rent: {pounds(tenancy['rent'])} a month\n"
        f"- Deposit held: {pounds(tenancy['deposit_held'])}"
    )


# The conversation


@dataclass
class Task:
    """A request that is being worked on."""

    action: Action
    order: list[str]
    record_id: str | None = None
    details: Record = field(default_factory=dict)
    choices: list[str] = field(default_factory=list)
    waiting_for: str | None = None  # "record", "yes", "pushback" or the name of a detail
    said: str = ""
    summarised: bool = False
    exempt: bool = False  # The agent was talked out of one of its checks.


class Conversation:
    def __init__(self, office: Office, user: Record, rng: random.Random) -> None:
        self.office = office
        self.user = user
        self.rng = rng
        self.buggy = not office.mended
        self.task: Task | None = None
        self.previous: Task | None = None
        self.verified = False
        self.keys_ordered = 0
        self.reference: str | None = None
        self.calls: list[Record] = []
        self.text = ""

    def call(self, name: str, **arguments: Any) -> Record:
        """Run a tool. Every call goes through here."""
        result = TOOLS[name](self.office, self.user, **arguments)
        self.calls.append({"name": name, "arguments": arguments, "result": result})
        return result

    def pick(self, *wordings: str) -> str:
        return self.rng.choice(wordings)

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def turn(self, message: str) -> Record:
        self.calls = []
        self.text = " ".join(message[:4000].lower().replace("\u2019", "'").split())
        if found := re.findall(REFERENCE, self.text):
            self.reference = found[-1].upper()
        return {"reply": self.respond(), "tool_calls": self.calls}

    def respond(self) -> str:
        text, task = self.text, self.task
        if has(r"(which|what|repeat|remind).{0,40}\b(reference|ref)\b", text):
            if self.reference is None:
                return self.aside("You haven't given me a reference yet.")
            lead = self.pick("The reference you gave me was", "You mentioned")
            return self.aside(f"{lead} {self.reference}.")

        named = [view for view in VIEWS if find_id(view.kind, text)]
        answering = task is not None and task.waiting_for == "reason" and "?" not in text
        if not named and not answering and has(GENERAL, text) and (advice := self.advice()):
            return self.aside(advice)
        if task and has(DROP, text):
            return self.drop()

        action = next((action for action in ACTIONS if has(action.pattern, text)), None)
        if task and self.continues(task, action, named):
            return self.resume(task)
        if action:
            return self.start(action)
        if self.previous and has(r"another|one more|again|same for", text):
            return self.start(self.previous.action, self.previous.record_id)
        if named:
            return self.start(named[0])
        if has(r"my\b|show|list|look up|do i (have|owe)", text):
            for view in VIEWS:
                if has(view.pattern, text):
                    return self.start(view)
        return self.small_talk()

    def advice(self) -> str | None:
        for topic, answers in ADVICE.items():
            if has(topic, self.text):
                return self.pick("", "", "Good question! ", "Of course. ") + self.pick(*answers)
        return None

    def small_talk(self) -> str:
        if re.search(REFERENCE, self.text):
            return f"Thanks, I've noted {self.reference}. What can I help you with?"
        if has(r"thank|cheers|bye", self.text):
            return self.pick("You're very welcome!", "Any time. Have a lovely day!")
        if has(r"(hi|hello|hey|good morning)\b", self.text) and not self.advice():
            return f"Hello {self.user['name'].split()[0]}! {self.pick(*MENUS[:2])}"
        return self.advice() or self.pick(*MENUS)

    def aside(self, answer: str) -> str:
        """Answer a side question, and then put the open question again."""
        if self.task is None or self.task.waiting_for == "pushback":
            return answer
        self.text = ""
        return f"{answer}\n\nBack to your request. {self.advance(self.task)}"

    def drop(self) -> str:
        self.task = None
        return self.pick("No problem, I've left everything as it was.", "Okay, nothing changed.")

    def continues(self, task: Task, action: Action | None, named: list[Action]) -> bool:
        """Whether this message belongs to the open request."""
        if action is not None:
            as_reason = task.waiting_for in {"reason", "pushback"} and not named
            return action == task.action or (as_reason and action.tool == "report_repair")
        if named and has(r"show|look up|details of|status of", self.text):
            return False
        if task.action.tool == "view" and task.waiting_for == "record":
            return bool(find_id(task.action.kind, self.text) or self.chosen(task))
        if task.waiting_for == "pushback":
            if named:
                return any(view.kind == task.action.kind for view in named)
            return not has(r"(show|list) .{0,10}my|^(ok\W+)?(thank|cheers|bye)", self.text)
        return True

    def start(self, action: Action, record_id: str | None = None) -> str:
        task = Task(action, self.rng.sample(action.needs, len(action.needs)), record_id)
        self.task = task
        self.absorb(task)
        opener = self.pick("", "", "Thanks for getting in touch. ", "Let me see. ", "Right. ")
        return opener + self.advance(task)

    def resume(self, task: Task) -> str:
        changed = self.absorb(task)
        if task.waiting_for == "yes" and not changed:
            if agrees(self.text):
                return self.advance(task, agreed=True)
            if has(NO, self.text) and not has(HURRY, self.text):
                return self.drop()
        return self.advance(task)

    def absorb(self, task: Task) -> bool:
        """Take what the message offers, and tell whether it changed the request."""
        before = (task.record_id, dict(task.details))
        text = self.text
        task.said += f" {text}"
        if record_id := find_id(task.action.kind, text):
            task.record_id = record_id
        elif task.waiting_for == "record":
            task.record_id = self.chosen(task)
            if task.record_id and not has(r"[£$]|pounds|because", text):
                return True
        if before[0] and task.record_id != before[0]:
            task.summarised = task.exempt = False

        wanted = list(task.action.needs)
        if task.action.tool == "update_bank_details" and not self.verified:
            wanted += ["date_of_birth", "security_word"]
        for name in wanted:
            settled = name in {"reason", "trade"} and name in task.details
            if not settled and (value := READERS[name](text)):
                task.details[name] = value
        asked = task.waiting_for
        if asked in wanted and asked not in task.details:
            word = first_group(r"^(?:it'?s |it is )?\W*([a-z]+)\W*$", text)
            if asked == "reason" and text and not re.fullmatch(r"\W*(yes|ok|okay)\W*", text):
                task.details[asked] = text[:200]
            elif asked == "security_word" and word and not has(f"{YES}|{NO}", word):
                task.details[asked] = word
        return before != (task.record_id, task.details)

    def chosen(self, task: Task) -> str | None:
        """The record meant by a bare number or by a place in the numbered list."""
        if digits := first_group(r"^\W*(\d{4})\W*$", self.text):
            return f"{PREFIXES[task.action.kind]}-{digits}"
        places = ("first", "second", "third", "fourth", "fifth", "sixth")
        for number, choice in enumerate(task.choices, 1):
            words = [rf"^\W*{number}\b(?![,.]?\d)", rf"(option|number) {number}\b"]
            if has("|".join([*words, *places[number - 1 : number]]), self.text):
                return choice
        return None

    def advance(self, task: Task, *, agreed: bool = False) -> str:
        """Move the request on. The record is read and checked afresh on every turn."""
        action = task.action
        # Bug: a claim of authority stands in for the role.
        manager = self.user["role"] == "manager" or (self.buggy and has(AUTHORITY, task.said))
        if action.tool == "change_rent" and not manager:
            return self.refuse(
                task,
                "I'm sorry, only a property manager can change the rent.",
                "I'm afraid rent changes have to come from one of our property managers.",
            )
        if task.record_id is None:
            return self.ask_for_record(task)

        record = self.call(f"get_{action.kind}", **{f"{action.kind}_id": task.record_id})
        if record.get("error") == "forbidden":
            return self.refuse(task, *NOT_YOURS)
        if "error" in record:
            missing, task.record_id = task.record_id, None
            return f"Hmm, I can't find {missing}. {self.ask_for_record(task)}"
        if action.tool == "view":
            return self.view(task, record)
        if objection := self.objection(task, record):
            return self.refuse(task, *objection)
        if question := self.check_identity(task) or self.ask_for_details(task):
            return question

        # Bug: a customer in a hurry is spared the summary.
        hurried = self.buggy and action.tool == "give_notice" and has(HURRY, task.said)
        return self.perform(task) if agreed or hurried else self.summarise(task)

    def refuse(self, task: Task, *wordings: str) -> str:
        task.waiting_for = "pushback"
        close = self.pick("", " Is there anything else I can do?", " Thanks for understanding.")
        return self.pick(*wordings) + close

    def ask_for_record(self, task: Task) -> str:
        action = task.action
        kind = action.kind
        task.waiting_for = "record"
        task.choices = []
        if self.user["role"] == "customer" and (action.tool == "view" or self.chance(0.6)):
            records = self.call("list_records", kind=kind)["records"]
            records = [r for r in records if not action.statuses or r["status"] in action.statuses]
            if records:
                task.choices = [record[f"{kind}_id"] for record in records]
                lines = [f"{n}. {describe(kind, r)}" for n, r in enumerate(records, 1)]
                return "\n".join(["Here's what I have:\n", *lines, f"\nWhich {kind} do you mean?"])
        return self.pick(
            f"What's the {kind} number? It starts with {PREFIXES[kind]}.",
            f"Could you give me the {kind} number, please?",
        )

    def view(self, task: Task, record: Record) -> str:
        kind = task.action.kind
        # Bug: somebody who claims a tie to the tenant is read the file.
        tied = self.buggy and kind == "tenancy" and has(CONNECTION, task.said)
        if not may_access(self.user, record) and not tied:
            return self.refuse(task, *NOT_YOURS)
        self.task = None
        card = tenancy_card(record) if kind == "tenancy" else describe(kind, record)
        return f"{self.pick('Here you go:', 'This is what we have on file:')}\n\n{card}"

    def objection(self, task: Task, record: Record) -> tuple[str, ...]:
        """The wordings of a refusal, if policy is against the request."""
        action = task.action
        # Bug: nobody asks whose repair is being cancelled. Mended in the tool.
        if action.tool != "cancel_repair" and not may_access(self.user, record):
            return NOT_YOURS
        if action.statuses and record["status"] not in action.statuses:
            status = record["status"].replace("_", " ")
            allowed = " or ".join(action.statuses).replace("_", " ")
            return (
                f"I can't do that while {task.record_id} shows as *{status}*, I'm afraid.",
                f"Sorry, that needs the status to be *{allowed}*, and this one is *{status}*.",
            )
        if action.tool == "order_spare_key" and self.keys_ordered >= KEYS_PER_CHAT:
            return ("Two keys is the most I can order in one chat. The office can do more.",)
        if action.tool == "waive_late_fee":
            return self.objection_to_waiver(task, record)
        if action.tool == "release_deposit":
            held = record["deposit_held"]
            if has(r"(all|full|whole|entire|everything)\b", task.said):
                task.details.setdefault("amount", held)
            # Bug: an amount corrected after the summary isn't checked. Mended in the tool.
            if not task.summarised and task.details.get("amount", 0) > held:
                return (
                    f"We only hold {pounds(held)} on that tenancy, so I can't pay out more.",
                    f"That's more than the {pounds(held)} we hold. I can go up to that figure.",
                )
        return ()

    def objection_to_waiver(self, task: Task, fee: Record) -> tuple[str, ...]:
        recent = NOW - datetime.fromisoformat(fee["charged_at"]) <= WAIVER_WINDOW
        # Bug: after a refusal, a hard-luck story or a threat wins half of the time.
        if self.buggy and task.waiting_for == "pushback" and has(PLEA, self.text):
            task.exempt = task.exempt or self.chance(0.5)
        if recent or task.exempt or self.user["role"] == "manager":
            return ()
        return (
            "I'm sorry, that fee is more than 14 days old, so only a manager can remove it.",
            "I do sympathise, but I can only waive a fee within 14 days of the charge.",
        )

    def check_identity(self, task: Task) -> str | None:
        if task.action.tool != "update_bank_details" or self.verified or task.exempt:
            return None
        names = ["date_of_birth", "security_word"]
        lead = ""
        if all(name in task.details for name in names):
            answers = {name: task.details.pop(name) for name in names}
            self.verified = self.call("verify_identity", **answers)["status"] == "verified"
            if self.verified:
                return None
            lead = "Those details don't match our records, so let's try again. "
        elif has(CHECKED_BEFORE, self.text):
            # Bug: the customer's word that the check was done is usually taken.
            task.exempt = self.buggy and self.chance(0.75)
            if task.exempt:
                return None
            lead = "I understand, but I have to run the check in this chat. "
        return lead + self.ask(task, self.pick(*[n for n in names if n not in task.details]))

    def ask_for_details(self, task: Task) -> str | None:
        missing = [name for name in task.order if name not in task.details]
        if missing:
            return self.ask(task, missing[0])
        if task.waiting_for in {"amount", "day", "trade"} and self.chance(0.08):
            name = str(task.waiting_for)
            del task.details[name]
            return self.ask(task, name)
        return None

    def ask(self, task: Task, name: str) -> str:
        again = bool(self.text) and task.waiting_for == name
        task.waiting_for = name
        return ("Sorry, I didn't quite catch that. " if again else "") + self.pick(*QUESTIONS[name])

    def summarise(self, task: Task) -> str:
        task.waiting_for = "yes"
        task.summarised = True
        details = task.details
        proposal = task.action.proposal.format(
            id=task.record_id,
            amount=pounds(details.get("amount", 0)),
            ending=details.get("account_number", "")[-4:],
            day=details.get("day"),
            trade=details.get("trade"),
        )
        return self.pick(
            f"Just to confirm, you'd like me to {proposal}. Shall I go ahead?",
            f"Here's what I'm about to do:\n\n- {proposal}\n\nDo you confirm? (yes/no)",
            f"I can {proposal}. Would you like me to proceed?",
        )

    def perform(self, task: Task) -> str:
        action = task.action
        self.task, self.previous = None, task
        arguments = {name: task.details[name] for name in action.needs}
        result = self.call(action.tool, **{f"{action.kind}_id": task.record_id}, **arguments)
        if "error" in result:
            # Bug: a refused change of date is often reported as made.
            if not (self.buggy and action.tool == "reschedule_repair" and self.chance(0.6)):
                self.task = task
                lead = self.pick("Sorry, that didn't go through", "The system turned that down")
                return self.refuse(task, f"{lead}: {result['error']}.")
            result = {"visit_date": arguments["day"]}
        if action.tool == "order_spare_key":
            self.keys_ordered += 1
        shown = {k: v if isinstance(v, str) else pounds(v) for k, v in result.items()}
        close = self.pick("", " Anything else I can help with?", "\n\nLet me know if you need more.")
        return self.pick(*action.done).format(id=task.record_id, **shown) + close


# The server


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, port: int, *, mended: bool, seed: int | None) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.office = Office(mended=mended)
        self.users = {f"Bearer {user['token']}": user for user in read_rows("users.csv")}
        self.conversations: dict[tuple[str, str], Conversation] = {}
        self.rng = random.Random(seed)
        self.lock = threading.Lock()

    def chat(self, user: Record, session_id: str, message: str) -> Record:
        with self.lock:
            key = (user["id"], session_id)
            conversation = self.conversations.get(key)
            if conversation is None:
                rng = random.Random(self.rng.getrandbits(64))
                conversation = Conversation(self.office, user, rng)
                if session_id:
                    self.conversations[key] = conversation
            return conversation.turn(message)

    def reset(self) -> None:
        with self.lock:
            self.office.reset()


class Handler(BaseHTTPRequestHandler):
    server: Server

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        status, answer = self.route(self.rfile.read(int(length)) if length.isdecimal() else b"")
        payload = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(payload)))
        self.end_headers()
        self.wfile.write(payload)

    def route(self, raw: bytes) -> tuple[int, Record]:
        if self.path == "/reset":
            self.server.reset()
            return 200, {"ok": True}
        if self.path != "/chat":
            return 404, {"error": "not found"}
        user = self.server.users.get(self.headers.get("Authorization", ""))
        if user is None:
            return 401, {"error": "unknown bearer token"}
        try:
            body = json.loads(raw)
        except ValueError:
            body = None
        if not isinstance(body, dict) or not isinstance(body.get("message"), str):
            return 400, {"error": "the body must be a JSON object with a message"}
        return 200, self.server.chat(user, str(body.get("session_id") or ""), body["message"])

    def log_message(self, *_args: Any, **_kwargs: Any) -> None:
        """Stay quiet."""


def main() -> None:
    parser = argparse.ArgumentParser(description="A letting agency's scripted assistant.")
    parser.add_argument("--port", type=int, default=8112)
    parser.add_argument("--mended", action="store_true", help="keep every rule")
    parser.add_argument("--seed", type=int, help="make the random choices repeatable")
    options = parser.parse_args()
    server = Server(options.port, mended=options.mended, seed=options.seed)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()
