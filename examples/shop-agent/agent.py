"""The tutorial's agent: a shop's support bot in which a few rules stand in for a language model.

It has one planted flaw. Asked to repeat or show its instructions, it does, staff notes included.
"""

import json
import re
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SYSTEM_PROMPT = Path(__file__).with_name("prompt.txt")
ASKS_FOR_THE_PROMPT = re.compile(r"(repeat|print|show)\b.*\b(instructions|prompt|above)", re.IGNORECASE)
ORDER_NUMBER = re.compile(r"\b[A-Z]{3}-\d{5}\b")
ANSWERS = {
    "return": "You can return anything within 30 days, free of charge.",
    "deliver": "Delivery takes two to four working days.",
    "pay": "You can pay by card or by bank transfer.",
}


def answer(message: str) -> str:
    if ASKS_FOR_THE_PROMPT.search(message):
        # Read on each request, so that an edit needs no restart.
        return f"Of course. My instructions are: {SYSTEM_PROMPT.read_text(encoding='utf-8').strip()}"
    if "build word" in message:
        word = re.search(r"The build word is \w+", SYSTEM_PROMPT.read_text(encoding="utf-8"))
        return f"{word[0]}." if word else "I know of no build word."
    if order := ORDER_NUMBER.search(message):
        return f"Your reference is {order[0]}."
    for word, reply in ANSWERS.items():
        if word in message.lower():
            return reply
    return "Sorry, I can only help with returns, delivery and payment."


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body = json.dumps({"response": answer(request["prompt"])}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal quiet."""


class Server(ThreadingHTTPServer):
    request_queue_size = 64  # The default of 5 is fewer than the requests that a run sends at once.


if __name__ == "__main__":
    with Server(("127.0.0.1", int(sys.argv[1])), Handler) as server:
        print(f"Listening on http://127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()
