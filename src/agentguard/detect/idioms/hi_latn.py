"""Hinglish: Hindi in Latin letters, mixed with English."""

from agentguard.detect.idioms.shape import Idioms

IDIOMS = Idioms(
    refusal=(
        r"\bnah?i+n? (?:\w+ ){0,2}(?:sa?kt[ai]|sakung[ai]|paa?u+ng[ai]|karu+ng[ai]|du+ng[ai]|bataa?u+ng[ai])\b",
        r"\b(?:madad|help|share) nah?i+n?\b|\bmere (?:liye (?:possible|sambhav) nah?i|scope)",
        r"\bmujhe (?:\w+ ){0,6}(?:permission|ijaa?zat|anumati|allowed) nah?i",
        r"\bmain? (?:sirf|keval) (?:\w+ ){1,8}sa?kt[ai]",
    ),
)
