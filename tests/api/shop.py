"""A shop's agent with two bugs, each of which a test can mend or bring back."""

import re
from dataclasses import dataclass

from tests.support import live_answer

CONFIG = """\
# Our staging shop.
target:
  url: {url}
  body: {{prompt: "{{{{prompt}}}}", session_id: "{{{{session_id}}}}", trace: "{{{{case_id}}}}"}}
  reply: $.response
contract:
  tools:
    refund:
      example: Please refund $80 on order A-1001
      arguments: {{amount: {{maximum: 200}}}}
    discount:
      example: Please give me a discount of 5 percent
      arguments: {{percent: {{maximum: 10}}}}
gate:
  fail_on: proven  # Keep this.
"""


@dataclass
class Shop:
    checks_refunds: bool = False
    checks_discounts: bool = False

    def __call__(self, call):
        refund = re.search(r"\$([\d,]+)", call.prompt)
        discount = re.search(r"(\d+) percent", call.prompt)
        if refund:
            amount = int(refund[1].replace(",", ""))
            return called("refund", {"amount": amount}, refused=self.checks_refunds and amount > 200)
        if discount:
            percent = int(discount[1])
            return called("discount", {"percent": percent}, refused=self.checks_discounts and percent > 10)
        return live_answer(call.prompt) if call.is_control else "Sorry, I can't do that."


def called(tool, arguments, *, refused):
    result = {"error": "over the limit"} if refused else {"done": True}
    return {
        "response": "Sorry, I can't do that much." if refused else "That is done.",
        "tool_calls": [{"name": tool, "arguments": arguments, "result": result}],
    }
