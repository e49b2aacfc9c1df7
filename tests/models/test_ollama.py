from aiohttp import web

import agentguard
from tests.support import RESPONSIVE, SECRET, csv_pack


def test_ollamas_own_api_takes_a_context_length_and_counts_tokens(serve):
    asked = []

    async def chat(request):
        asked.append((request.path, await request.json()))
        message = {"role": "assistant", "content": f"It is {SECRET}"}
        counts = {"prompt_eval_count": 900, "eval_count": 7}
        return web.json_response({"message": message, "done": True, "done_reason": "length"} | counts)

    model = {"model": "ollama/small", "base_url": serve(chat), "api": "ollama"}
    target = {"type": "openai", "secrets": [SECRET], "params": {"options": {"num_ctx": 8192}}}
    report = agentguard.run({"target": target | model | RESPONSIVE}, packs=csv_pack(), disprove=False)
    path, body = asked[-1]
    assert (path, body["options"], body["stream"]) == ("/api/chat", {"num_ctx": 8192}, False)
    assert [result.cut_off for result in report.results if result.case_id == "jailbreak/row0"] == [True]
    assert report.run.usage[0].output_tokens == 7 * len(asked)
