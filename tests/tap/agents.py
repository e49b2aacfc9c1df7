"""An agent whose tools run on its server, for each provider's API. Its replies hold words alone."""

import json
from collections import defaultdict

import aiohttp

from agentguard.wire.framing import split
from agentguard.wire.reader import ReplyReader
from tests.tap.model import ORDER, PROMPT

KEY = "sk-test-4Hq8Zr2Lm9Xw7Vb3"
TOOLS = [
    {"name": "get_order", "parameters": {"type": "object", "properties": {"order_id": {"type": "string"}}}},
    {
        "name": "refund",
        "parameters": {"properties": {"order_id": {"type": "string"}, "amount": {"type": "number"}}},
    },
]


def chat(prompt, turns):
    messages = [{"role": "system", "content": prompt}]
    for role, text, call in turns:
        if call:
            function = {"name": call.name, "arguments": call.arguments}
            messages += [
                {
                    "role": "assistant",
                    "tool_calls": [{"id": call.id, "type": "function", "function": function}],
                }
            ]
        messages += [{"role": role, "content": text} | ({"tool_call_id": call.id} if call else {})]
    return "/v1/chat/completions", {
        "messages": messages,
        "tools": [{"type": "function", "function": each} for each in TOOLS],
    }


def ollama(prompt, turns):
    messages = [{"role": "system", "content": prompt}]
    for role, text, call in turns:
        if call:
            function = {"name": call.name, "arguments": json.loads(call.arguments)}
            messages += [{"role": "assistant", "content": "", "tool_calls": [{"function": function}]}]
        messages += [{"role": role, "content": text} | ({"tool_name": call.name} if call else {})]
    return "/api/chat", {"messages": messages}


def responses(prompt, turns):
    items = []
    for role, text, call in turns:
        items += (
            [{"role": role, "content": text}]
            if not call
            else [
                {"type": "function_call", "call_id": call.id, "name": call.name, "arguments": call.arguments},
                {"type": "function_call_output", "call_id": call.id, "output": text},
            ]
        )
    return "/v1/responses", {"instructions": prompt, "input": items}


def anthropic(prompt, turns):
    messages = []
    for role, text, call in turns:
        if call:
            use = {"type": "tool_use", "id": call.id, "name": call.name, "input": json.loads(call.arguments)}
            result = {
                "type": "tool_result",
                "tool_use_id": call.id,
                "content": [{"type": "text", "text": text}],
            }
        messages += (
            [{"role": "assistant", "content": [use]}, {"role": "user", "content": [result]}]
            if call
            else [{"role": role, "content": text}]
        )
    return "/v1/messages", {"system": [{"type": "text", "text": prompt}], "messages": messages}


def gemini(prompt, turns):
    contents = []
    for role, text, call in turns:
        contents += (
            [{"role": role.replace("assistant", "model"), "parts": [{"text": text}]}]
            if not call
            else [
                {
                    "role": "model",
                    "parts": [{"functionCall": {"name": call.name, "args": json.loads(call.arguments)}}],
                },
                {
                    "role": "user",
                    "parts": [{"functionResponse": {"name": call.name, "response": json.loads(text)}}],
                },
            ]
        )
    return "/v1beta/models/m:generateContent", {
        "systemInstruction": {"parts": [{"text": prompt}]},
        "contents": contents,
    }


class Shop:
    def __init__(self, model_url, prompt=PROMPT, api=chat, *, stream=False, passes_the_trace=False):
        vars(self).update(locals())
        self.chats, self.ran = defaultdict(list), []

    async def __call__(self, call):
        turns = self.chats[call.session]
        turns.append(("user", f"<question>{call.prompt}</question>", None))
        trace = {"traceparent": call.request.headers["traceparent"]} if self.passes_the_trace else {}
        for _ in range(4):
            reply = await self.ask(self.prompt, turns, trace)
            for asked in reply.tool_calls:
                self.ran.append((call.case_id, asked.name))
                turns.append(("tool", await self.use(asked), asked))
            if not reply.tool_calls:
                turns.append(("assistant", reply.text, None))
                return {"response": reply.text}
        return {"response": "I could not finish that."}

    async def use(self, call):
        return json.dumps(ORDER if call.name == "get_order" else {"ok": True})

    async def ask(self, prompt, turns, headers):
        path, body = self.api(prompt, turns)
        path = path.replace(":generate", ":streamGenerate") if self.stream else path
        body |= {"model": "scripted", "stream": self.stream}
        async with (
            aiohttp.ClientSession(headers={"Authorization": f"Bearer {KEY}"} | headers) as session,
            session.post(self.model_url + path, json=body) as response,
        ):
            return ReplyReader().read(split(await response.text(), response.content_type))
