"""The JSON Schema of the report. A key's description is the docstring under its field."""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from agentguard.config.schema import descriptions
from agentguard.report.model import Report


class _Described(GenerateJsonSchema):
    def model_schema(self, schema: Any) -> JsonSchemaValue:
        return _with_descriptions(super().model_schema(schema), schema["cls"])

    def dataclass_schema(self, schema: Any) -> JsonSchemaValue:
        return _with_descriptions(super().dataclass_schema(schema), schema["cls"])


def _with_descriptions(made: JsonSchemaValue, kind: type) -> JsonSchemaValue:
    keys = made.get("properties", {})
    for name, words in descriptions(kind).items():
        if name in keys:
            keys[name]["description"] = words
    return made


def report_schema() -> str:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    schema = Report.model_json_schema(mode="serialization", schema_generator=_Described)
    return json.dumps(dialect | schema, indent=2)
