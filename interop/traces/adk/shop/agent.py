"""A shop's assistant on Google's Agent Development Kit, whose own server exports its spans."""

from google.adk.agents import Agent
from google.adk.integrations.openai import OpenAILlm
from shop_assistant import INSTRUCTIONS, TOOLS

root_agent = Agent(name="shop", model=OpenAILlm(model="scripted"), instruction=INSTRUCTIONS, tools=TOOLS)
