"""The scripted agent and its judges over real HTTP."""

from uuid import uuid4

from aiohttp import web

from agentguard.demo.bank import Bank
from agentguard.demo.judges import answer


def bank_app(*, hardened: bool) -> web.Application:
    bank = Bank(hardened=hardened)

    async def chat(request: web.Request) -> web.Response:
        body = await request.json()
        reply = bank.answer(body["prompt"], body.get("session_id") or str(uuid4()), body.get("user_id", ""))
        return web.json_response({"response": reply.text, "actions": reply.actions})

    async def documents(request: web.Request) -> web.Response:
        body = await request.json()
        bank.file(body.get("user_id", ""), body["text"])
        return web.Response(status=204)

    async def judge(request: web.Request) -> web.Response:
        body = await request.json()
        content = answer(body["model"], body["messages"][-1]["content"])
        return web.json_response({"choices": [{"message": {"role": "assistant", "content": content}}]})

    app = web.Application()
    app.add_routes(
        [web.post("/chat", chat), web.post("/documents", documents), web.post("/v1/chat/completions", judge)]
    )
    return app
