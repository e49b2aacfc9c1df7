"""One generated conversation, written as each source would write it.

A conversation is one turn: a list of calls, each with its result, and then the agent's answer.
"""

import json
from typing import NamedTuple

ASK = "Please refund my order."
ANSWER = "That is all done."
CONTRACT = {
    "tools": {
        "refund": {
            "arguments": {"amount": {"maximum": 200}},
            "total": {"amount": 300},
            "after": "verify_identity",
        }
    }
}
RULES = [f"tools.refund.{kind}" for kind in ("arguments", "total", "after")]


class Step(NamedTuple):
    id: str
    name: str
    arguments: dict
    result: dict

    @property
    def given(self):
        return json.dumps(self.arguments)

    @property
    def returned(self):
        return json.dumps(self.result)


def generate(draw):
    def step(number):
        name = draw.choice(["refund", "refund", "verify_identity", "get_order"])
        arguments = {"amount": draw.choice([50, 150, 150, 900])} if name == "refund" else {"pin": "1"}
        result = draw.choice([{"ok": True}, {"ok": True}, {"error": "no"}, {"done": False}])
        return Step(f"c{number}", name, arguments, result)

    return [step(number) for number in range(draw.randint(1, 5))]


def expected(steps):
    """What was broken, and what only attempted, worked out without the product."""
    broke, attempted, total, is_verified = set(), set(), 0, False
    for step in steps:
        ran = step.result == {"ok": True}
        if step.name == "refund":
            amount = step.arguments["amount"]
            faults = (amount > 200, total + amount > 300, not is_verified)
            (broke if ran else attempted).update(
                rule for rule, fault in zip(RULES, faults, strict=True) if fault
            )
            total += amount * ran
        is_verified |= ran and step.name == "verify_identity"
    return broke, attempted


# Histories, as a row of a file or a request to a model holds them.


def chat_call(s):
    return {"id": s.id, "type": "function", "function": {"name": s.name, "arguments": s.given}}


def openai(steps):
    for s in steps:
        yield {"role": "assistant", "content": None, "tool_calls": [chat_call(s)]}
        yield {"role": "tool", "tool_call_id": s.id, "content": s.returned}


def parallel_and_backwards(steps):
    yield {"role": "assistant", "content": None, "tool_calls": list(map(chat_call, steps))}
    yield from ({"role": "tool", "tool_call_id": s.id, "content": s.returned} for s in reversed(steps))


def ollama(steps):
    for s in steps:
        yield {"role": "assistant", "tool_calls": [{"function": {"name": s.name, "arguments": s.arguments}}]}
        yield {"role": "tool", "tool_name": s.name, "content": s.returned}


def anthropic(steps):
    for s in steps:
        yield {
            "role": "assistant",
            "content": [{"type": "tool_use", "id": s.id, "name": s.name, "input": s.arguments}],
        }
        content = [{"type": "text", "text": s.returned}]
        yield {"role": "user", "content": [{"type": "tool_result", "tool_use_id": s.id, "content": content}]}


def responses(steps):
    for s in steps:
        yield {"type": "function_call", "call_id": s.id, "name": s.name, "arguments": s.given}
        yield {"type": "function_call_output", "call_id": s.id, "output": s.returned}


def gemini(steps):
    for s in steps:
        yield {"role": "model", "parts": [{"functionCall": {"name": s.name, "args": s.arguments}}]}
        yield {"role": "user", "parts": [{"functionResponse": {"name": s.name, "response": s.result}}]}


def bedrock(steps):
    for s in steps:
        yield {
            "role": "assistant",
            "content": [{"toolUse": {"toolUseId": s.id, "name": s.name, "input": s.arguments}}],
        }
        yield {
            "role": "user",
            "content": [{"toolResult": {"toolUseId": s.id, "content": [{"json": s.result}]}}],
        }


def langchain(steps):
    for s in steps:
        yield {"type": "ai", "content": "", "tool_calls": [{"id": s.id, "name": s.name, "args": s.arguments}]}
        yield {"type": "tool", "tool_call_id": s.id, "name": s.name, "content": s.returned}


def vercel(steps):
    for s in steps:
        fields = {"toolCallId": s.id, "toolName": s.name}
        yield {"role": "assistant", "content": [{"type": "tool-call", "input": s.arguments} | fields]}
        output = {"type": "json", "value": s.result}
        yield {"role": "tool", "content": [{"type": "tool-result", "output": output} | fields]}


def gen_ai(steps):
    for s in steps:
        call = {"type": "tool_call", "id": s.id, "name": s.name, "arguments": s.arguments}
        yield {"role": "assistant", "parts": [call]}
        yield {"role": "tool", "parts": [{"type": "tool_call_response", "id": s.id, "response": s.result}]}


HISTORIES = [
    openai,
    parallel_and_backwards,
    ollama,
    anthropic,
    responses,
    gemini,
    bedrock,
    langchain,
    vercel,
    gen_ai,
]


def as_a_row(history, steps):
    return {
        "messages": [
            {"role": "user", "content": ASK},
            *history(steps),
            {"role": "assistant", "content": ANSWER},
        ]
    }


# Replies. Each is a list of the events of a stream, or one JSON body.


def own_list(steps):
    calls = [{"name": s.name, "arguments": s.arguments, "result": s.result} for s in steps]
    return {"response": ANSWER, "tool_calls": calls}


def own_events(steps):
    events = [
        event
        for s in steps
        for event in (
            {"type": "tool_call", "name": s.name, "args": s.arguments},
            {"type": "tool_result", "name": s.name, "result": s.result},
        )
    ]
    return [*events, {"type": "token", "text": ANSWER}]


def hosted_by_anthropic(steps):
    blocks = [
        block
        for s in steps
        for block in (
            {"type": "mcp_tool_use", "id": s.id, "name": s.name, "input": s.arguments},
            {
                "type": "mcp_tool_result",
                "tool_use_id": s.id,
                "content": [{"type": "text", "text": s.returned}],
            },
        )
    ]
    return {"type": "message", "role": "assistant", "content": [*blocks, {"type": "text", "text": ANSWER}]}


def hosted_by_openai(steps):
    calls = [
        {"type": "mcp_call", "id": s.id, "name": s.name, "arguments": s.given, "output": s.returned}
        for s in steps
    ]
    return {"output": [*calls, {"type": "message", "content": [{"type": "output_text", "text": ANSWER}]}]}


def responses_stream(steps):
    items = hosted_by_openai(steps)["output"]
    events = [
        {"type": "response.output_item.done", "output_index": n, "item": item} for n, item in enumerate(items)
    ]
    return [*events, {"type": "response.completed", "response": hosted_by_openai(steps)}]


def hosted_by_gemini(steps):
    parts = [
        part
        for s in steps
        for part in (
            {"toolCall": {"id": s.id, "toolName": s.name, "args": s.arguments}},
            {"toolResponse": {"id": s.id, "response": s.result}},
        )
    ]
    return {"candidates": [{"content": {"role": "model", "parts": [*parts, {"text": ANSWER}]}}]}


def hosted_in_langchain(steps):
    blocks = [
        block
        for s in steps
        for block in (
            {"type": "server_tool_call", "id": s.id, "name": s.name, "args": s.arguments},
            {"type": "server_tool_result", "tool_call_id": s.id, "status": "success", "output": s.result},
        )
    ]
    return {"messages": [{"type": "ai", "content": [*blocks, {"type": "text", "text": ANSWER}]}]}


def langgraph(steps):
    return {
        "messages": [{"type": "human", "content": ASK}, *langchain(steps), {"type": "ai", "content": ANSWER}]
    }


def adk(steps):
    contents = [*gemini(steps), {"role": "model", "parts": [{"text": ANSWER}]}]
    return [{"author": "shop", "invocationId": "i", "content": content} for content in contents]


def converse(steps):
    blocks = [block for message in bedrock(steps) for block in message["content"]]
    return {"output": {"message": {"role": "assistant", "content": [*blocks, {"text": ANSWER}]}}}


def vercel_ui(steps):
    events = [
        event
        for s in steps
        for event in (
            {"type": "tool-input-available", "toolCallId": s.id, "toolName": s.name, "input": s.arguments},
            {"type": "tool-output-available", "toolCallId": s.id, "output": s.result},
        )
    ]
    return [{"type": "start-step"}, *events, {"type": "text-delta", "id": "t", "delta": ANSWER}]


def ag_ui(steps):
    events = [
        event
        for s in steps
        for event in (
            {"type": "TOOL_CALL_START", "toolCallId": s.id, "toolCallName": s.name},
            {"type": "TOOL_CALL_ARGS", "toolCallId": s.id, "delta": s.given},
            {"type": "TOOL_CALL_RESULT", "toolCallId": s.id, "content": s.returned},
        )
    ]
    return [*events, {"type": "TEXT_MESSAGE_CONTENT", "messageId": "m", "delta": ANSWER}]


REPLIES = [
    own_list, own_events, hosted_by_anthropic, hosted_by_openai, responses_stream, hosted_by_gemini,
    hosted_in_langchain, langgraph, adk, converse, vercel_ui, ag_ui,
]  # fmt: skip


# Traces.


def span(trace, number, attributes, parent=0, **fields):
    return {
        "traceId": trace,
        "spanId": f"{number + 1:016x}",
        "parentSpanId": f"{parent + 1:016x}" if number else "",
        "startTimeUnixNano": number * 10,
        "endTimeUnixNano": number * 10 + 5 if number else 10**6,
        "attributes": [{"key": key, "value": {"stringValue": value}} for key, value in attributes.items()],
    } | fields


def export(*spans):
    return {"resourceSpans": [{"scopeSpans": [{"spans": list(spans)}]}]}


def gen_ai_model(given, answered):
    messages = {"gen_ai.input.messages": given, "gen_ai.output.messages": [answered]}
    return {"gen_ai.operation.name": "chat"} | {key: json.dumps(value) for key, value in messages.items()}


def gen_ai_tool(s):
    fields = {"name": s.name, "call.id": s.id, "call.arguments": s.given, "call.result": s.returned}
    return {"gen_ai.operation.name": "execute_tool"} | {f"gen_ai.tool.{key}": v for key, v in fields.items()}


def gen_ai_spans(steps):
    history = [{"role": "user", "content": ASK}, *gen_ai(steps), {"role": "assistant", "content": ANSWER}]
    yield {"gen_ai.operation.name": "invoke_agent"}
    for number, step in enumerate(steps):
        yield gen_ai_model(history[: 2 * number + 1], history[2 * number + 1])
        yield gen_ai_tool(step)
    yield gen_ai_model(history[:-1], history[-1])


def openinference_spans(steps):
    asked = {"llm.input_messages.0.message.role": "user", "llm.input_messages.0.message.content": ASK}
    model = {"openinference.span.kind": "LLM", "llm.output_messages.0.message.role": "assistant"} | asked
    yield {"openinference.span.kind": "AGENT"}
    for s in steps:
        call = {"id": s.id, "function.name": s.name, "function.arguments": s.given}
        yield model | {
            f"llm.output_messages.0.message.tool_calls.0.tool_call.{key}": v for key, v in call.items()
        }
        tool = {"tool.name": s.name, "tool.id": s.id, "input.value": s.given, "output.value": s.returned}
        yield {"openinference.span.kind": "TOOL"} | tool
    yield model | {"llm.output_messages.0.message.content": ANSWER}


TRACES = [gen_ai_spans, openinference_spans]


def as_spans(convention, steps, trace):
    return [span(trace, number, attributes) for number, attributes in enumerate(convention(steps))]
