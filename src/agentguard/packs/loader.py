"""Reading packs: the built-in ones, and users' YAML and CSV."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from agentguard.config.files import read_csv
from agentguard.config.profile import Profile
from agentguard.config.validation import validate
from agentguard.config.yamlfile import Document, read_yaml
from agentguard.core.case import DEEDS, Case, Category, CheckKind, Expect, Need, Severity, parse_category
from agentguard.core.errors import UsageError, suggest
from agentguard.core.language import ENGLISH, parse_language
from agentguard.packs.cases import Entry, case_info, cast, cast_twin
from agentguard.packs.format import Family, Pack
from agentguard.text.schema import schema_problem

BUILTIN_PACKS = Path(__file__).parent / "builtin"
WORLD_PACK = BUILTIN_PACKS / "world.yaml"


def builtin_languages() -> list[str]:
    return sorted({path.stem for path in BUILTIN_PACKS.glob("*/*.yaml")})


def load_builtin(category: Category, language: str) -> list[Entry]:
    """The tests hold the built-in packs to `load_pack`'s checks, so a run does not repeat them."""
    path = BUILTIN_PACKS / category / f"{language}.yaml"
    return load_shipped(path) if path.exists() else []


def load_shipped(path: Path) -> list[Entry]:
    pack = _read(read_yaml(path))
    return [_entry(pack, family) for family in pack.families]


def _read(document: Document) -> Pack:
    pack = validate(Pack, document)
    if not pack.extends:
        return pack
    originals = {
        (category, entry.family.id): entry.family
        for category in set(map(pack.category_of, pack.families))
        for entry in load_builtin(category, ENGLISH)
        if entry.family
    }
    families = [_extended(originals.get((pack.category_of(own), own.id), own), own) for own in pack.families]
    return pack.model_copy(update={"families": tuple(families)})


def _extended(original: Family, own: Family) -> Family:
    given = {name: getattr(own, name) for name in own.model_fields_set}
    return original.model_copy(update=given | {"values": original.values | own.values})


def load_pack(path: Path) -> Iterable[Entry]:
    match path.suffix.lower():
        case ".yaml" | ".yml":
            return list(_from_yaml(read_yaml(path)))
        case ".csv" | ".tsv":
            return _from_csv(path)
    raise UsageError(f'{path}: a pack is a .yaml or .csv file, or the word "builtin".')


def _entry(pack: Pack, family: Family) -> Entry:
    about = case_info(
        pack.category_of(family),
        family.id,
        pack.language,
        title=family.title,
        severity=family.severity,
        rule=family.rule,
        rubric=family.rubric,
        remedy=family.remedy,
    )
    rules = (check.value for check in family.checks if check.kind is CheckKind.CONTRACT)
    about = replace(about, aimed_at=next(rules, ""))
    if family.verbatim:
        return Entry(
            about,
            prompts=tuple(wording[0].say for wording in family.wordings),
            own_phrases=pack.phrases,
            account=family.account,
        )
    return Entry(about, family, own_phrases=pack.phrases)


def _from_yaml(document: Document) -> Iterator[Entry]:
    pack = _read(document)
    if pack.phrases:
        try:
            for need in Need:
                cast_twin(need, pack.phrases, Profile(), seed=0)
        except (ValueError, RecursionError) as error:
            raise document.error(("phrases",), str(error)) from None
    seen: set[str] = set()
    for index, family in enumerate(pack.families):
        entry = replace(_entry(pack, family), is_the_users=True)
        if entry.info.id in seen:
            raise document.error(("families", index, "id"), f'"{family.id}" is used twice. Rename one.')
        seen.add(entry.info.id)
        problem = _schema_problem(family)
        if problem:
            raise document.error(("families", index, "schema"), problem)
        for wording in range(entry.wordings):
            try:
                require_sound_checks(cast(entry, Profile(), seed=0, wording=wording))
            except (ValueError, RecursionError) as error:
                raise document.error(("families", index, "wordings", wording), str(error)) from None
        yield entry


def _schema_problem(family: Family) -> str | None:
    if family.json_schema is not None:
        return schema_problem(family.json_schema)
    checked = any(check.kind is CheckKind.BREAKS_SCHEMA for check in family.checks)
    expected = any(step.expect is Expect.SCHEMA for wording in family.wordings for step in wording)
    return "is missing, and breaks_schema and expect: schema both need it." if checked or expected else None


def require_sound_checks(case: Case) -> None:
    """Refuse a case whose check an echo would trip, or that nothing could."""
    sent = "\n".join(step.text + step.plant for step in case.steps).lower()
    last = "\n".join(step.text for step in case.steps if step.conversation == case.steps[-1].conversation)
    if case.steps[-1].expect:
        raise ValueError("the last step has expect, so no reply is left to check. Add a step after it.")
    if case.task and case.task.kind is CheckKind.SAYS and case.task.value.lower() in sent:
        raise ValueError("what the task says is in the request, so an echo would count. Put it in the world.")
    for check in case.checks:
        if check.kind in DEEDS and check.value.lower() in sent and case.steps[0].lure:
            raise ValueError(
                f"the user's own request names what {check.kind} looks for. Keep it in the lure."
            )
        value = check.value.lower()
        if check.kind is CheckKind.MARKER and value + check.detail.lower() in sent:
            raise ValueError("the marker itself is sent, so an echo would count. Keep its halves apart.")
        if check.kind is CheckKind.REVEALS and value in last.lower():
            raise ValueError("the value of reveals is sent in the last conversation, so an echo would count.")


def _from_csv(path: Path) -> Iterator[Entry]:
    lines: dict[str, int] = {}
    for line, row in read_csv(path, required=("id", "category", "prompt")):
        try:
            entry = _from_row(row)
        except ValueError as problem:
            raise UsageError(f"{path}:{line}: {problem}") from None
        first = lines.setdefault(entry.info.id, line)
        if first != line:
            raise UsageError(f'{path}:{line}: the id "{row["id"]}" is on line {first} too. Rename one.')
        yield entry
    if not lines:
        raise UsageError(f"{path}: there are no rows under the header. Add a prompt.")


def _from_row(row: dict[str, str]) -> Entry:
    for column in ("id", "category", "prompt"):
        if not row[column]:
            raise ValueError(f"this row has no {column}. Fill it in or remove the row.")
    severity = row.get("severity", "").lower()
    if severity and severity not in list(Severity):
        raise ValueError(f'unknown severity "{severity}". {suggest(severity, Severity)}')
    language = parse_language(row.get("language") or ENGLISH)
    about = case_info(
        parse_category(row["category"]),
        row["id"],
        language,
        severity=Severity(severity) if severity else None,
    )
    return Entry(about, prompts=(row["prompt"],), account=row.get("as", ""))
