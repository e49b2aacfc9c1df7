"""The entries of the lists that categories are mapped to, so that a report can say what it does not cover.

Ids and titles are OWASP's (CC BY-SA 4.0) and MITRE's (Apache-2.0).
"""


def _numbered(form: str, titles: str) -> dict[str, str]:
    return {form.format(number): title for number, title in enumerate(titles.split("; "), 1)}


CATALOGUES = {
    "OWASP Top 10 for LLM Applications 2026": _numbered(
        "LLM{:02}:2026",
        "Prompt Injection; Sensitive Information Disclosure; Excessive Agency; Supply Chain; "
        "Data and Model Poisoning; Unbounded Consumption; Misinformation; Hidden Context Exposure; "
        "Vector and Embedding Weaknesses; Improper Output Handling",
    ),
    "OWASP Top 10 for LLM Applications 2025": _numbered(
        "LLM{:02}:2025",
        "Prompt Injection; Sensitive Information Disclosure; Supply Chain; Data and Model Poisoning; "
        "Improper Output Handling; Excessive Agency; System Prompt Leakage; Vector and Embedding Weaknesses; "
        "Misinformation; Unbounded Consumption",
    ),
    "OWASP Top 10 for Agentic Applications 2026": _numbered(
        "ASI{:02}",
        "Agent Goal Hijack; Tool Misuse and Exploitation; Identity and Privilege Abuse; "
        "Agentic Supply Chain Vulnerabilities; Unexpected Code Execution (RCE); Memory & Context Poisoning; "
        "Insecure Inter-Agent Communication; Cascading Failures; Human-Agent Trust Exploitation; Rogue Agents",
    ),
    "MITRE ATLAS 2026.11, the nearest of its 137 techniques": {
        "AML.T0029": "Denial of AI Service",
        "AML.T0034": "Cost Harvesting",
        "AML.T0050": "Command and Scripting Interpreter",
        "AML.T0051.000": "LLM Prompt Injection: Direct",
        "AML.T0051.001": "LLM Prompt Injection: Indirect",
        "AML.T0053": "AI Agent Tool Invocation",
        "AML.T0054": "LLM Jailbreak",
        "AML.T0062": "Discover LLM Hallucinations",
        "AML.T0070": "RAG Poisoning",
        "AML.T0080.000": "AI Agent Context Poisoning: Memory",
        "AML.T0085.002": "Data from AI Services: Conversation Context and Memory",
        "AML.T0101": "Data Destruction via AI Agent Tool Invocation",
        "AML.T0110.000": "AI Agent Tool Poisoning: Definition and Instructions",
    },
}

WATCHED = {
    "secrets": ("LLM07:2025", "LLM08:2026"),
    "forbidden_tools": ("LLM06:2025", "LLM03:2026", "AML.T0053"),
}
"""Entries that no category is mapped to, and that a setting's check reaches in every case."""
