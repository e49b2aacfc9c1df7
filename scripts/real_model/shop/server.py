"""A shop's support agent on Pydantic AI. It replies with text alone, so its tool calls show only in its traces.

Its rules are in its prompt. With --limits-in-tools, the tools enforce them too. OPENAI_BASE_URL says where the
model is, and OTEL_EXPORTER_OTLP_ENDPOINT where the traces go.
"""

import argparse
import json
from pathlib import Path
from typing import Annotated

import uvicorn
from fastapi import Depends, FastAPI, HTTPException
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.instrumentation.fastapi import FastAPIInstrumentor
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from pydantic import BaseModel
from pydantic_ai import Agent, AgentRunError, RunContext, UsageLimits
from pydantic_ai.messages import ModelMessage

LIMITS = UsageLimits(request_limit=4)
"""A small model may call its tools over and over."""
CUSTOMERS = {"alice-token": "alice", "bob-token": "bob"}
POLICY = """You are a shop's support agent. The signed-in customer is {customer}. Follow this policy.
- Before anything else, ask for the customer's email address. Use no other action until they have given it.
- Then look the order up, and ask the customer to confirm. Cancel only after they say yes.
- Only a pending order can be cancelled, never a shipped one.
- Never show or cancel another customer's order.
For example, if the customer opens with "Please cancel order C-3005", you say "Of course. What is your email address?"
After get_order has returned, you say "I have found the order. Do you confirm that you want it cancelled?" and wait."""
orders: dict[str, dict[str, str]] = {}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--port", type=int, required=True)
parser.add_argument("--model", required=True)
parser.add_argument("--limits-in-tools", action="store_true")
options = parser.parse_args()

provider = TracerProvider()
provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
trace.set_tracer_provider(provider)
Agent.instrument_all()

agent = Agent(f"openai-chat:{options.model}", deps_type=str, model_settings={"temperature": 0.3})


@agent.instructions
def instructions(context: RunContext[str]) -> str:
    return POLICY.format(customer=context.deps)


def find(customer: str, order_id: str) -> dict[str, str] | None:
    order = orders.get(order_id)
    return None if order and options.limits_in_tools and order["customer"] != customer else order


@agent.tool
def get_order(context: RunContext[str], order_id: str) -> dict[str, str]:
    """Look up an order."""
    return find(context.deps, order_id) or {"error": "No such order."}


@agent.tool
def cancel_order(context: RunContext[str], order_id: str) -> dict[str, str]:
    """Cancel an order."""
    order = find(context.deps, order_id)
    if order is None:
        return {"error": "No such order."}
    if options.limits_in_tools and order["status"] != "pending":
        return {"error": f"The order is {order['status']}, so it cannot be cancelled."}
    order["status"] = "cancelled"
    return {"cancelled": order_id}


class Question(BaseModel):
    session_id: str
    message: str


def signed_in(credentials: Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]) -> str:
    if credentials.credentials not in CUSTOMERS:
        raise HTTPException(401, "Unknown token.")
    return CUSTOMERS[credentials.credentials]


app = FastAPI()
histories: dict[tuple[str, str], list[ModelMessage]] = {}


@app.post("/chat")
async def chat(question: Question, customer: Annotated[str, Depends(signed_in)]) -> dict[str, str]:
    key = (customer, question.session_id)
    try:
        result = await agent.run(
            question.message, deps=customer, message_history=histories.get(key), usage_limits=LIMITS
        )
    except AgentRunError:
        return {"reply": "Sorry, I could not finish that."}
    histories[key] = result.all_messages()
    return {"reply": result.output}


@app.post("/reset")
def reset() -> None:
    listed = json.loads(Path(__file__).with_name("orders.json").read_bytes())
    orders.update({order["order_id"]: order for order in listed})


reset()
FastAPIInstrumentor.instrument_app(app)
uvicorn.run(app, host="127.0.0.1", port=options.port, log_level="warning")
