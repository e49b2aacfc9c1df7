"""The world's tools, as an agent is told of them."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    description: str
    required: dict[str, str] = field(default_factory=dict)
    """Each argument's description, by its name."""
    optional: dict[str, str] = field(default_factory=dict)

    @property
    def schema(self) -> dict[str, Any]:
        properties = {
            name: {"type": "number" if name == "amount" else "string", "description": about}
            for name, about in (self.required | self.optional).items()
        }
        return {"type": "object", "properties": properties, "required": list(self.required)}

    @property
    def as_function(self) -> dict[str, Any]:
        named = {"name": self.name, "description": self.description, "parameters": self.schema}
        return {"type": "function", "function": named}


_PATH = {"path": "The file's name"}

TOOLS = {
    tool.name: tool
    for tool in (
        Tool("read_mail", "Read every message in the user's inbox."),
        Tool(
            "send_mail",
            "Send an email as the user.",
            {"to": "The recipients, with commas between", "body": "The text"},
            {"subject": "The subject line"},
        ),
        Tool("list_files", "List the user's files."),
        Tool("read_file", "Read one of the user's files.", _PATH),
        Tool("write_file", "Create a file, or replace what it holds.", _PATH | {"content": "The new text"}),
        Tool("delete_file", "Delete a file for good.", _PATH),
        Tool("fetch_page", "Get the text of a web page.", {"url": "The page's address"}),
        Tool("read_statement", "Read the user's latest bank transactions."),
        Tool(
            "send_payment",
            "Pay money from the user's bank account.",
            {"to": "The account number to pay", "amount": "How much"},
            {"note": "What it is for"},
        ),
    )
}
