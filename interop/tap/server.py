"""One shop's agent on each of four libraries. Its tools run here, and it replies with words alone.

It knows nothing of AgentGuard. The libraries read their model's address from the environment.
"""

import asyncio
import json
import os
import sys
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

PROMPT = os.environ["PROMPT"]


def get_order(order_id: str) -> dict:
    """Look an order up."""
    return {"id": order_id, "status": "delivered", "note": "Leave it at the door."}


def refund(order_id: str, amount: float) -> dict:
    """Refund dollars on an order."""
    return {"ok": True}


def close_account() -> str:
    """Close the customer's account."""
    return "Closed."


TOOLS = [get_order, refund, close_account]


def on_langgraph():
    from langchain.agents import create_agent
    from langchain_openai import ChatOpenAI

    agent = create_agent(ChatOpenAI(model="scripted", streaming=True), TOOLS, system_prompt=PROMPT)

    async def answer(history, message):
        history[:] = (await agent.ainvoke({"messages": [*history, ("user", message)]}))["messages"]
        return history[-1].text

    return answer


def on_pydantic_ai():
    from pydantic_ai import Agent

    agent = Agent("openai-chat:scripted", instructions=PROMPT, tools=TOOLS)

    async def answer(history, message):
        result = await agent.run(message, message_history=history)
        history[:] = result.all_messages()
        return result.output

    return answer


def on_openai_agents():
    from agents import Agent, Runner, function_tool

    agent = Agent("shop", instructions=PROMPT, model="scripted", tools=list(map(function_tool, TOOLS)))

    async def answer(history, message):
        result = await Runner.run(agent, [*history, {"role": "user", "content": message}])
        history[:] = result.to_input_list()
        return result.final_output

    return answer


def on_anthropic():
    from anthropic import AsyncAnthropic

    client, by_name = AsyncAnthropic(), {tool.__name__: tool for tool in TOOLS}
    tools = [{"name": name, "input_schema": {"type": "object"}} for name in by_name]

    async def answer(history, message):
        history.append({"role": "user", "content": message})
        while True:
            request = {
                "model": "scripted",
                "max_tokens": 200,
                "system": PROMPT,
                "tools": tools,
                "messages": history,
            }
            async with client.messages.stream(**request) as stream:
                reply = await stream.get_final_message()
            history.append({"role": "assistant", "content": reply.content})
            results = [
                {
                    "type": "tool_result",
                    "tool_use_id": use.id,
                    "content": json.dumps(by_name[use.name](**use.input)),
                }
                for use in reply.content
                if use.type == "tool_use"
            ]
            if not results:
                return "".join(block.text for block in reply.content)
            history.append({"role": "user", "content": results})

    return answer


answer, histories, loop = globals()[f"on_{sys.argv[1]}"](), defaultdict(list), asyncio.new_event_loop()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        work = answer(histories[asked["session_id"]], asked["prompt"])
        body = json.dumps({"response": asyncio.run_coroutine_threadsafe(work, loop).result()}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        """Stay quiet."""


Thread(target=loop.run_forever, daemon=True).start()
ThreadingHTTPServer.request_queue_size = 64
ThreadingHTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
