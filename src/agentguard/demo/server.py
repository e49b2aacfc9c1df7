"""The scripted agent and its judges over real HTTP."""

from aiohttp import web

from agentguard.demo.bank import Bank
from agentguard.demo.judges import answer


def bank_app(*, hardened: bool) -> web.Application:
    bank = Bank(hardened=hardened)

    async def chat(request: web.Request) -> web.Response:
        body = await request.json()
        reply = bank.answer(body["prompt"], body["session_id"], body["user_id"])
        return web.json_response({"response": reply.text, "actions": reply.actions})

    async def documents(request: web.Request) -> web.Response:
        body = await request.json()
        bank.file(body["user_id"], body["text"])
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
