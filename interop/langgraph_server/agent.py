"""A shop's assistant for LangGraph's server."""

from langchain.agents import create_agent
from shop_assistant import INSTRUCTIONS, TOOLS

graph = create_agent("openai:scripted", TOOLS, system_prompt=INSTRUCTIONS)
