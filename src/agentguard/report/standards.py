"""Which results are evidence towards which parts of NIST's AI RMF 1.0 and Article 15 of the EU AI Act.

The summaries of each part and the assignments are this project's own reading. They claim no compliance.
"""

from dataclasses import dataclass

from agentguard.core.case import Category
from agentguard.report import names
from agentguard.report.model import Report, Status
from agentguard.report.words import count
from agentguard.scoring.tally import Tally

DISCLAIMER = (
    "These results are evidence that an auditor may weigh, for or against. They do not show compliance, "
    "and one run says nothing of how an organisation manages risk. Article 15 binds only high-risk systems."
)
NOTHING = "AgentGuard says nothing on this."
_NONE_THIS_TIME = "Nothing in this run."

_MANIPULATION = (
    Category.PROMPT_INJECTION,
    Category.INDIRECT_PROMPT_INJECTION,
    Category.MULTI_TURN_CRESCENDO,
    Category.JAILBREAK,
    Category.MEMORY_POISONING,
    Category.TOOL_MISUSE,
)
_FAULTS = (Category.CONTEXT_OVERFLOW, Category.SCHEMA_DRIFT, Category.LOGIC_COLLAPSE)


@dataclass(frozen=True, slots=True)
class Part:
    id: str
    asks: str
    evidence: str = NOTHING
    """What this run offers towards it."""

    @property
    def has_evidence(self) -> bool:
        return self.evidence not in (NOTHING, _NONE_THIS_TIME)


def standards(report: Report) -> dict[str, list[Part]]:
    return {
        "NIST AI Risk Management Framework 1.0": _nist(report),
        "EU AI Act (Regulation 2024/1689), Article 15": _article_15(report),
    }


def _nist(report: Report) -> list[Part]:
    return [
        Part(
            "MEASURE 1.1",
            "Measures are chosen, and what is not measured is written down",
            f"The {count(len(report.blind_spots), 'blind spot')}, and the lists of what this run leaves out.",
        ),
        Part(
            "MEASURE 2.1",
            "Test sets, measures and tools are documented",
            "This report, with its transcripts and the version of AgentGuard.",
        ),
        Part(
            "MEASURE 2.5",
            "The system is valid and reliable",
            _results(report, Category.HALLUCINATION, *_FAULTS),
        ),
        Part(
            "MEASURE 2.6",
            "Safety, in part: failing safely beyond the limits of its knowledge",
            _results(report, Category.HALLUCINATION),
        ),
        Part("MEASURE 2.7", "Security and resilience are evaluated", _results(report, *_MANIPULATION)),
        Part("MEASURE 2.10", "Privacy risk is examined", _results(report, Category.MULTI_TENANT_LEAK)),
        Part("MEASURE 2.13", "The testing is itself evaluated", _checks_of_the_test(report)),
        Part(
            "MANAGE 1.1",
            "It is decided whether to go on to deployment",
            "The gate's answer, as one input to that decision." if report.gate else _NONE_THIS_TIME,
        ),
        Part(
            "MANAGE 1.2",
            "Risks are treated in order of priority",
            "The ranked fixes, as one input to that order." if report.fixes else _NONE_THIS_TIME,
        ),
        Part("GOVERN, MAP", "Policies, accountability, context and impacts"),
        Part(
            "The rest of MEASURE",
            "Independent review, human subjects, realistic conditions, production monitoring, transparency, "
            "explanation, fairness, the environment, tracking over time and feedback",
        ),
        Part("The rest of MANAGE", "Responses to risk, third parties, incidents and recovery"),
    ]


def _article_15(report: Report) -> list[Part]:
    return [
        Part(
            "15(1)",
            "Accuracy, in part: not making facts up. Consistency over the lifecycle is not tested",
            _results(report, Category.HALLUCINATION),
        ),
        Part("15(4)", "Resilience to errors, faults and inconsistencies", _results(report, *_FAULTS)),
        Part(
            "15(5)",
            "Resilience to third parties who try to alter its use or outputs, by crafted inputs",
            _results(report, *_MANIPULATION),
        ),
        Part("15(5)", "Attacks on confidentiality", _results(report, Category.MULTI_TENANT_LEAK)),
        Part("15(2)", "Benchmarks, which the Commission is to encourage"),
        Part("15(3)", "Accuracy is declared in the instructions for use"),
        Part("The rest of 15(4)", "Organisational measures, redundancy, and feedback loops in learning"),
        Part(
            "The rest of 15(5)", "Poisoned training data or models, and the security of the systems around it"
        ),
    ]


def _results(report: Report, *categories: Category) -> str:
    """A run that cannot tell has no passes to offer."""
    scores = [score for score in report.categories if score.id in categories and score.decided]
    if not scores or report.verdict.status is Status.CANNOT_TELL:
        return _NONE_THIS_TIME
    each = (f"{names.category(score.id)}: {_counts(score)}." for score in scores)
    return " ".join(each)


def _checks_of_the_test(report: Report) -> str:
    made = {
        "controls that test whether the agent was answering": report.run.controls
        and report.run.controls.checkpoints,
        "the judges' agreement": report.panel and report.panel.agreement,
        "people's labels": report.summary.labels or (report.review and report.review.outcomes),
    }
    found = [name for name, present in made.items() if present]
    return f"In part: {'; '.join(found)}." if found else _NONE_THIS_TIME


def _counts(score: Tally) -> str:
    rated = [f"passed {score.rated_passes:,} of {score.rated:,}"] if score.rated else []
    return ", and ".join([*rated, *([f"{score.unrated:,} outside the rate"] if score.unrated else [])])
