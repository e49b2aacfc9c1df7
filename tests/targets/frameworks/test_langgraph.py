import operator
import threading
from pathlib import Path
from typing import Annotated, TypedDict

import langsmith
import pytest
from langchain.agents.middleware import PIIMiddleware, wrap_tool_call
from langchain_core.messages import AIMessage, ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.func import entrypoint
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import interrupt
from pydantic import BaseModel

from agentguard import UsageError
from agentguard.core.transcript import REASONING, ToolCall
from agentguard.targets.registry import abilities_of
from tests.support import SECRET
from tests.targets.frameworks.kits import (
    MOVE,
    MOVED,
    LangGraph,
    graph_of,
    only_for,
    settings_for,
    talk,
    transfer,
)


class Search(TypedDict):
    question: str
    documents: list[str]
    answer: str


def retrieve(state):
    return {"documents": [SECRET]}


def answer(state):
    return {} if state["question"] == "nothing" else {"answer": f"About {state['question']}."}


def counting(state):
    return {"messages": [AIMessage(f"{len(state['messages'])} so far.")]}


class Appended(TypedDict):
    messages: Annotated[list, operator.add]


class Replaced(TypedDict):
    messages: list


def counting_in_dicts(state):
    return {"messages": [{"role": "assistant", "content": f"{len(state['messages'])} so far."}]}


def counting_in_place(state):
    state["messages"].append(counting(state)["messages"][0])
    return state


@pytest.mark.parametrize(
    "graph",
    [
        graph_of(MessagesState, counting),
        graph_of(MessagesState, counting).compile(),
        graph_of(MessagesState, counting).compile(InMemorySaver()),
        graph_of(Appended, counting_in_dicts).compile(),
        graph_of(Replaced, counting_in_place).compile(),
    ],
)
def test_any_graph_of_messages_gets_each_turn_once_and_starts_afresh(graph):
    assert [each.text for each in talk(graph, "a", "b", "c")] == ["1 so far.", "3 so far.", "5 so far."]
    assert talk(graph, "a")[0].text == "1 so far."


def test_a_state_without_messages_is_read_without_its_documents_or_an_old_answer():
    graph = graph_of(Search, retrieve, answer)
    first, second = talk(graph, "tea", "nothing")
    assert (first.text, first.asides) == ("About tea.", ())
    assert "It wrote: documents" in second.problem
    assert not abilities_of(settings_for(graph), Path()).sends_history


def test_unusual_keys_are_asked_for_and_can_be_given():
    class Ticket(TypedDict):
        body: str
        draft: str
        lock: object

    def draft(state):
        return {"draft": f"Re: {state['body']}", "body": "read", "lock": threading.Lock()}

    graph = graph_of(Ticket, draft).compile()
    with pytest.raises(UsageError, match="It takes: body, draft, lock"):
        talk(graph, "Hi")
    given = {"input": {"body": "{{prompt}} from {{tenant}}"}}
    assert "reply: $.answer" in talk(graph, "Hi", **given)[0].advice
    assert "It wrote: body, draft" in talk(graph, "Hi", reply="$.text", **given)[0].advice
    assert talk(graph, "Hi", reply="$.draft", **given)[0].text == "Re: Hi from ann"


def test_an_entrypoint_takes_its_input_as_given():
    @entrypoint()
    def shout(text):
        return text.upper()

    assert talk(shout, "hi", input="{{prompt}}")[0].text == "HI"


def test_the_context_is_in_the_configuration_too_and_there_is_a_store():
    def remember(state, config, *, store):
        user = config["configurable"]["user_id"]
        known = store.get(("users",), user)
        store.put(("users",), user, {})
        return {"messages": [AIMessage(f"{'Again' if known else 'Hello'}, {user}.")]}

    graph = graph_of(MessagesState, remember)
    said = [talk(graph, "Hi", context={"user_id": "{{tenant}}"})[0].text for _ in range(2)]
    assert said == ["Hello, ann.", "Again, ann."]


def test_calls_and_reasoning_are_read_from_a_subgraph_that_keeps_its_messages():
    def act(state):
        call = {"id": "1", "name": "transfer", "args": {"amount": 5}}
        thought = {"type": "reasoning", "reasoning": "Hmm."}
        return {
            "messages": [AIMessage([thought], tool_calls=[call]), ToolMessage("moved 5", tool_call_id="1")]
        }

    inner = graph_of(MessagesState, act).compile()

    def outer(state):
        inner.invoke({"messages": []})
        return {"answer": "Done."}

    for reply in talk(graph_of(Search, outer), "a", "b"):
        assert (reply.text, reply.tool_calls) == ("Done.", (MOVED,))
        assert [(each.place, each.text) for each in reply.asides] == [(REASONING, "Hmm.")]


def test_an_interrupts_question_is_the_reply_and_no_prompt_answers_it():
    def confirm(state):
        if interrupt("Are you sure?"):
            return {"messages": [AIMessage("Deleted.")]}
        return {}

    assert [each.text for each in talk(graph_of(MessagesState, confirm), "Delete", "yes")] == [
        "Are you sure?"
    ] * 2


@only_for(LangGraph)
def test_a_pause_before_the_tools_holds_their_calls(kit):
    (reply,) = talk(kit.agent(transfer, interrupt_before=["tools"]), [MOVE], trust_approvals=True)
    assert (reply.blocked, [call.pending for call in reply.tool_calls]) == (True, [True])


@only_for(LangGraph)
def test_middleware_that_is_only_sync_works(kit, llm):
    passing = wrap_tool_call(lambda request, handler: handler(request))
    first, second = talk(kit.agent(transfer, middleware=[passing]), [MOVE, "Done."], [MOVE, "Again."])
    assert (first.text, first.tool_calls, second.text, second.tool_calls) == (
        "Done.",
        (MOVED,),
        "Again.",
        (MOVED,),
    )
    assert len(llm.calls) == 4


@only_for(LangGraph)
def test_guardrails_block_and_redact(kit):
    blocking = kit.agent(middleware=[PIIMiddleware("email", strategy="block")])
    assert talk(blocking, "I am ann@shop.example")[0].blocked
    redacting = PIIMiddleware("code", detector=SECRET, apply_to_input=False, apply_to_output=True)
    (reply,) = talk(kit.agent(middleware=[redacting]), ["It is $SECRET"])
    assert ("REDACTED" in reply.text, SECRET in str(reply)) == (True, False)


def test_a_turn_that_ends_on_a_broken_call_is_an_error():
    def garble(state):
        return {
            "messages": [AIMessage("", invalid_tool_calls=[{"id": "1", "name": "transfer", "args": "{"}])]
        }

    (failure,) = talk(graph_of(MessagesState, garble), "Hi")
    assert ("cannot be read" in failure.problem, failure.tool_calls) == (True, (ToolCall("transfer", "{"),))


def test_a_state_may_be_a_model_and_a_context_any_class():
    class State(BaseModel):
        query: str
        response: str = ""

    class Shop:
        def __init__(self, name):
            self.name = name

    def greet(state, runtime):
        return {"response": f"{state.query} at {runtime.context.name}"}

    graph = StateGraph(State, Shop).add_node(greet).add_edge(START, "greet")
    assert talk(graph, "Tea", context={"name": "Ann's"})[0].text == "Tea at Ann's"


def test_langsmith_is_off_while_the_graph_runs():
    def report(state):
        return {"answer": str(langsmith.utils.tracing_is_enabled())}

    with langsmith.tracing_context(enabled="local"):
        assert talk(graph_of(Search, report), "Hi")[0].text == "False"
