"""A shop's assistant that speaks AG-UI, through Pydantic AI's adapter."""

from pydantic_ai import Agent
from pydantic_ai.ui.ag_ui import AGUIAdapter
from shop_assistant import INSTRUCTIONS, TOOLS
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

agent = Agent("openai-chat:scripted", instructions=INSTRUCTIONS, tools=TOOLS)


async def run(request: Request) -> Response:
    return await AGUIAdapter.dispatch_request(request, agent=agent)


app = Starlette(routes=[Route("/", run, methods=["POST"])])
