"""A shop's assistant behind LangServe."""

from typing import Any

from fastapi import FastAPI
from langchain.agents import create_agent
from langchain_core.messages import AIMessage, HumanMessage
from langserve import add_routes
from pydantic import BaseModel
from shop_assistant import INSTRUCTIONS, TOOLS


class Chat(BaseModel):
    messages: list[HumanMessage | AIMessage]


agent = create_agent("openai:scripted", TOOLS, system_prompt=INSTRUCTIONS)
app = FastAPI()
add_routes(app, agent.with_types(input_type=Chat, output_type=Any), path="/shop")
