"""The JSON Schema of agentguard.yaml, for editors and coding assistants.

It names every setting and describes it. It is as lenient as the loader about how a value is typed.
"""

import ast
import inspect
import json
import textwrap
from functools import cache
from itertools import pairwise
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema

from agentguard.config.loader import ConfigFile
from agentguard.config.profile import Profile
from agentguard.config.target import TARGET_TYPES

_SCALAR: JsonSchemaValue = {"type": ["string", "number", "boolean", "null"]}


@cache
def descriptions(settings: type) -> dict[str, str]:
    """Return the string that stands under each field of the class, and of its bases."""
    found: dict[str, str] = {}
    for kind in reversed([each for each in settings.__mro__ if each.__module__.startswith("agentguard")]):
        (definition,) = ast.parse(textwrap.dedent(inspect.getsource(kind))).body
        for statement, following in pairwise(getattr(definition, "body", ())):
            match statement, following:
                case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(words))):
                    found[name] = " ".join(words.split())
    return found


class _AsTyped(GenerateJsonSchema):
    """A value may be blank, a variable or a block's short form, and a list of one needs no brackets."""

    def handle_invalid_for_json_schema(self, schema: Any, error_info: str) -> JsonSchemaValue:
        return {}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def str_schema(self, schema: Any) -> JsonSchemaValue:
        return dict(_SCALAR)

    def tuple_schema(self, schema: Any) -> JsonSchemaValue:
        item = {"anyOf": [self.generate_inner(schema["items_schema"][0]), _SCALAR]}
        return {"anyOf": [{"type": "array", "items": item}, item]}

    def dict_schema(self, schema: Any) -> JsonSchemaValue:
        value = self.generate_inner(schema["values_schema"])
        return {"type": ["object", "array"], "additionalProperties": {"anyOf": [value, _SCALAR]}}

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        made, settings = super().model_schema(schema), schema["cls"]
        described = descriptions(settings)
        for name, field in settings.model_fields.items():
            key = field.alias or name
            made["properties"][key] = {
                "description": described.get(name, ""),
                "anyOf": [made["properties"][key], _SCALAR],
            }
        made.pop("required", None)
        return made | {"additionalProperties": False}


def config_schema() -> str:
    targets: list[type[Profile]] = [Profile, *dict.fromkeys(TARGET_TYPES[name] for name in TARGET_TYPES)]
    models = [(each, "validation") for each in (ConfigFile, *targets)]
    _, schema = models_json_schema(models, schema_generator=_AsTyped)  # type: ignore[arg-type]
    definitions = schema["$defs"]
    top = definitions.pop("ConfigFile")
    top["properties"]["target"]["anyOf"] = [{"$ref": f"#/$defs/{each.__name__}"} for each in targets]
    # never_says may hold {python: module:function}.
    definitions["Contract"]["properties"]["never_says"]["anyOf"].append({"type": ["array", "object"]})
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | top | {"title": "agentguard.yaml", "$defs": definitions}, indent=1) + "\n"
