"""Spans as OTLP JSON, and an agent that exports them when a test says."""

import asyncio
import json
import secrets
import socket
import time

import aiohttp

QUICK = {"batch_delay": 0.15, "wait": 30}
"""The wait ends as soon as a trace is whole, so only a test in which one is lost needs a shorter one."""
SHORT_WAIT = 0.2


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def span(parent, name="span", attributes=None, **fields):
    """`parent` is a span, or a traceparent. With None it starts a trace."""
    if isinstance(parent, dict):
        trace_id, parent_id = parent["traceId"], parent["spanId"]
    else:
        trace_id, parent_id = parent.split("-")[1:3] if parent else (secrets.token_hex(16), "")
    now = str(time.time_ns())
    pairs = [{"key": key, "value": {"stringValue": value}} for key, value in (attributes or {}).items()]
    ids = {"traceId": trace_id, "spanId": secrets.token_hex(8), "parentSpanId": parent_id}
    return (
        ids | {"name": name, "startTimeUnixNano": now, "endTimeUnixNano": now, "attributes": pairs} | fields
    )


def tool(parent, name, arguments=None, result=None, call_id=None, **fields):
    attributes = {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": name,
        "gen_ai.tool.call.id": call_id,
        "gen_ai.tool.call.arguments": None if arguments is None else json.dumps(arguments),
        "gen_ai.tool.call.result": result,
    }
    return span(parent, f"execute_tool {name}", {k: v for k, v in attributes.items() if v}, **fields)


def export(*spans):
    return json.dumps({"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]})


class Exporter:
    """Posts from an agent's handler, after the handler has returned unless it calls `flush`."""

    def __init__(self):
        self.port = free_port()
        self._tasks = []

    def settings(self, **changes):
        return {"listen": self.port} | QUICK | changes

    def send(self, *spans, after=0.02):
        self._tasks.append(asyncio.create_task(self._post(export(*spans), after)))

    def turn(self, traceparent, *calls, after=0.02):
        """One whole trace. Each call is a tool's name, its arguments and its result."""
        root = span(traceparent)
        self.send(*(tool(root, *call) for call in calls), root, after=after)

    async def flush(self):
        await asyncio.gather(*self._tasks)

    async def _post(self, body, after):
        await asyncio.sleep(after)
        url, headers = f"http://127.0.0.1:{self.port}/v1/traces", {"Content-Type": "application/json"}
        try:
            async with aiohttp.request("POST", url, data=body, headers=headers):
                pass
        except aiohttp.ClientError:
            pass  # The run has ended.
