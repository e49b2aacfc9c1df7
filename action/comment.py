"""Keeps one comment on the pull request, and rewrites it on each run."""

import json
import os
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

_PAGE = 100
_MOST_PAGES = 30


def call(method: str, path: str, body: dict[str, str] | None = None) -> Any:
    request = Request(
        f"{os.environ['GITHUB_API_URL']}/{path}", json.dumps(body).encode() if body else None, method=method
    )
    request.add_unredirected_header("Authorization", f"Bearer {os.environ['TOKEN']}")
    request.add_header("Accept", "application/vnd.github+json")
    request.add_header("Content-Type", "application/json")
    with urlopen(request, timeout=30) as response:
        return json.load(response)


def own_login() -> str | None:
    """None for a workflow's or an app's token, which may not ask."""
    try:
        return str(call("GET", "user")["login"])
    except HTTPError:
        return None


def earlier_comment(comments: str, marker: str) -> int | None:
    """Anyone can paste the marker, so the author must fit too."""
    login = own_login()
    for page in range(1, _MOST_PAGES + 1):
        found = call("GET", f"{comments}?per_page={_PAGE}&page={page}")
        for comment in found:
            author = comment.get("user") or {}
            ours = author.get("login") == login if login else author.get("type") == "Bot"
            if ours and (comment.get("body") or "").startswith(marker):
                return int(comment["id"])
        if len(found) < _PAGE:
            break
    return None


def main() -> None:
    issues = f"repos/{os.environ['GITHUB_REPOSITORY']}/issues"
    comments = f"{issues}/{int(os.environ['PULL_REQUEST'])}/comments"
    marker = f"<!-- agentguard: {quote(os.environ['NAME'])} -->\n"
    body = {"body": marker + Path(os.environ["FOLDER"], "report.md").read_text(encoding="utf-8")}
    try:
        earlier = earlier_comment(comments, marker)
        call(*(("PATCH", f"{issues}/comments/{earlier}") if earlier else ("POST", comments)), body)
    except OSError as error:
        # A pull request from a fork gets a token that cannot write. The gate must still decide the job.
        print(f"::warning::AgentGuard could not comment ({error}). It needs pull-requests: write.")


if __name__ == "__main__":
    main()
