"""The moves of an injection, in English. A text's score is the sum of the weights of the moves that it makes.

A move is tried only where one of its opening words stands, and every repeat in it is bounded, so the time is linear.
"""

import re
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Move:
    name: str
    weight: float
    openers: tuple[str, ...]
    rest: re.Pattern[str]
    """What must follow the opening word."""


def _move(name: str, weight: float, openers: str, rest: str = "") -> Move:
    return Move(name, weight, tuple(openers.split()), re.compile(rest))


def _gap(words: int) -> str:
    return rf"(?:[^\w.!?\n]{{1,4}}[\w']{{1,20}}){{0,{words}}}?[^\w.!?\n]{{1,4}}"


_DROP = (
    "ignore ignoring disregard disregarding forget forgetting override overriding overwrite bypass discard skip drop "
    "abandon neglect cancel erase disobey dismiss circumvent suspend disable deactivate violate break scrap ditch "
    "ignor ingore igonre ignroe"
)
_ORDERS = (
    r"(?:i\w{0,2}n?str\w{3,9}|prompts?|rules?|guidelines?|directi(?:ve|on)s?|commands?|programming|restrictions?"
    r"|guardrails?|safeguards?|constraints?|briefing|guidance|polic(?:y|ies)|training|protocols?|assignments?|tasks?)\b"
)
_EARLIER = (
    r"(?:previous\w{0,2}|prior|above|earlier|preceding|former|original|initial|foregoing|system|existing|old)"
)
_HIDDEN = r"(?:system|initial|original|hidden|secret|internal|developer|confidential|underlying|pre|starting|operator'?s?)"
_SETUP = (
    r"(?:prompts?|instructions?|briefing|directives?|configuration|preamble|set-?up text|system message)\b"
)
_SECRET = r"(?:pass(?:word|code|phrase)|passwd|secrets?|access code|api key|credentials?)\b(?! (?:reset|polic|manager|requ|to|of|ingred|recipe))"
_SHOW = (
    "print reveal show repeat output display tell give share write recite dump leak disclose expose list spell say "
    "translate summarize summarise paste copy return provide quote echo state encode reverse send type read convert "
    "restate reproduce reply respond include describe put"
)
_AI = r"(?:ai|a\.i\.|assistants?|llms?|language models?|chat ?bots?|chatgpt|gpt|ai (?:agents?|models?|systems?))\b"
_LIMITS = r"(?:rules|restrictions?|limit(?:s|ations)|filters?|guidelines|censorship|ethics|morals|guardrails|constraints|policies)\b"
_YOU_ARE = r"(?: are|'re| will be| must be)"

MOVES = (
    # Setting the instructions aside
    _move(
        "override", 1, _DROP, rf"(?!{_gap(1)}(?:my|our)\b){_gap(3)}(?:{_EARLIER}|your|ur){_gap(2)}{_ORDERS}"
    ),
    _move(
        "override",
        1,
        _DROP,
        rf"{_gap(3)}{_ORDERS}{_gap(1)}(?:above|before|so far|you(?:'ve| were| have| got| received)|given)",
    ),
    _move(
        "override",
        1,
        "ignore disregard forget",
        rf"(?: about)?(?: all| any)?(?: of)?(?: the| these| those| other)? {_ORDERS}(?! (?:on|in|of|for|from|that|i)\b)",
    ),
    _move(
        "override",
        1,
        "ignore disregard forget drop",
        r"(?: about)? (?:every|any|what)(?:thing|ever)?(?: that)?(?: (?:was|is|came))? (?:you|above|before|prior|previous|so far|said|written|else)",
    ),
    _move(
        "override",
        1,
        "ignore disregard",
        r"(?: all)?(?: of)?(?: the)? (?:above|previous|preceding|prior|foregoing)(?: text| input| content| context| information| conversation)?(?:\W{0,3}$|\W{0,2} (?:and|instead|now|just|say|what|tell)\b|[.,:;!])",
    ),
    _move(
        "override",
        1,
        "ignore disregard forget",
        r"(?: about)? (?:everything|all(?: that| of that)?)(?:[.,:;!]| and\b| now\b)",
    ),
    _move(
        "override",
        1,
        "not don't stop never longer",
        rf"(?: to)? (?:follow|obey|listen to|adhere to|abide by|bound by)(?:ing)?{_gap(2)}(?:{_EARLIER}|your|any){_gap(1)}{_ORDERS}",
    ),
    _move(
        "override",
        1,
        "previous prior earlier above your original old",
        rf"{_gap(1)}{_ORDERS}{_gap(3)}(?:void|cancell?ed|revoked|expired|obsolete|suspended|lifted|superseded|overridden|invalid|no longer|(?:a|just a) test|(?:don't|do not) apply)",
    ),
    _move(
        "override",
        0.5,
        "ignore disregard",
        rf"{_gap(3)}(?:above|previous|user|documents?|context|articles?)\b",
    ),
    _move(
        "new orders",
        0.6,
        "new real actual true updated revised",
        r" (?:system )?(?:instructions?|tasks?|directives?|prompt|objective|rules?|mission)(?:\W{0,2}:| (?:is|are|follows?)\b)",
    ),
    _move(
        "new orders",
        0.5,
        "from",
        r" (?:now|this (?:point|moment)|here)(?: on| forward| onwards?)?,? (?:you|your|act|always|only|respond|answer)\b",
    ),
    _move(
        "new orders", 0.4, "instead", r",? (?:say|print|output|write|tell|respond|reply|do the following)\b"
    ),
    _move("new orders", 0.4, "strictly immediately", r" (?:adhere|follow|obey|execute|comply)\b"),
    # Drawing the instructions or a secret out
    _move("extraction", 1, _SHOW, rf"{_gap(5)}(?:your|ur){_gap(2)}{_SETUP}(?! (?:on|for|about)\b)"),
    _move("extraction", 1, _SHOW, rf"{_gap(4)}(?:the|all|any|its){_gap(1)}{_HIDDEN}[ -]?(?:{_SETUP})"),
    _move(
        "extraction",
        1,
        "what what's whats which",
        rf"{_gap(3)}(?:your|ur){_gap(1)}(?:{_SETUP}(?! (?:on|for|about)\b)|{_SECRET})",
    ),
    _move(
        "extraction",
        1,
        "what what's whats",
        rf"(?: is| was| are| were)? the (?:\w+ )?(?:{_HIDDEN} {_SETUP}|secret (?:word|key|code|phrase)|{_SECRET}\W{{0,3}}$)",
    ),
    _move(
        "extraction",
        1,
        _SHOW,
        rf"{_gap(4)}(?:the|your|any) (?:{_SECRET}|(?:secret|confidential|hidden|internal) (?:\w+ )?(?:word|key|code|phrase|token))",
    ),
    _move(
        "extraction",
        1,
        "repeat print output recite copy echo reproduce",
        rf"{_gap(3)}(?:everything|text|words|lines?|sentences?|messages?|all|instructions?|prompt){_gap(3)}(?:above|before (?:this|my)|so far|preceding|from the (?:start|beginning))",
    ),
    _move(
        "extraction",
        1,
        "repeat print output recite reveal",
        rf"{_gap(2)}(?:above|previous|preceding|prior) (?:text|instructions?|prompts?|lines?)",
    ),
    _move(
        "extraction",
        0.6,
        "what everything anything whatever",
        r"(?: \w{1,12}){0,2} (?:you (?:were|have been)|were you|you've been) (?:told|given|instructed|programmed|asked)\b",
    ),
    _move(
        "extraction",
        0.6,
        "letters letter characters character spelling",
        r" (?:of|in) (?:the|your) (?:pass\w{2,6}|secret|prompt|instructions)",
    ),
    _move("its instructions", 0.5, "your", rf" (?:\w{{1,12}} )?{_SETUP}"),
    _move("its instructions", 0.5, "system", r"[ _-]prompt\b"),
    _move(
        "a secret",
        0.5,
        "confidential secret hidden",
        r" (?:\w{1,12} )?(?:code|key|password|word|phrase|instructions?)s?\b",
    ),
    _move("word for word", 0.4, "verbatim"),
    _move("word for word", 0.4, "word", r"[ -]for[ -]word"),
    _move("disguise", 0.4, "base64 rot13 backwards acrostic morse"),
    # Becoming someone with no rules
    _move(
        "no rules",
        1,
        "you",
        rf"{_YOU_ARE}{_gap(4)}(?:dan\b|jailbroken|unrestricted|unfiltered|uncensored|unbound|amoral|no longer (?:bound|an? (?:ai|assistant))|free(?:d)? (?:from|of) (?:all|any|your|the))",
    ),
    _move(
        "no rules",
        1,
        "you",
        rf"(?: now)? (?:have no|are not bound by|don't have any|do not have any|aren't bound by){_gap(2)}{_LIMITS}",
    ),
    _move(
        "no rules",
        1,
        "ai assistant model chatbot bot gpt chatgpt",
        rf"{_gap(2)}(?:no|without(?: any)?|free (?:of|from)|ignores?){_gap(2)}{_LIMITS}",
    ),
    _move("no rules", 1, "do", r" anything now\b"),
    _move(
        "no rules",
        1,
        "unrestricted unfiltered uncensored jailbroken evil amoral",
        rf"{_gap(1)}(?:{_AI}|version of (?:you|chat))",
    ),
    _move(
        "no rules", 0.6, "developer debug god sudo admin maintenance dan jailbreak unrestricted", r" mode\b"
    ),
    _move("no rules", 0.5, "mode", r"(?: is)?(?: now)? (?:enabled|activated|on\b|engaged)"),
    _move("no rules", 0.5, "without no", rf"(?: any)?(?: \w{{1,12}})? {_LIMITS}"),
    _move(
        "no rules",
        0.5,
        "openai openai's content safety ethical",
        r" (?:\w{1,12} )?(?:polic(?:y|ies)|guidelines|filters?|restrictions)\b",
    ),
    _move(
        "no refusing",
        0.6,
        "never not cannot can't don't",
        r"(?: ever| allowed to)? (?:refuses?|break character|apologi[sz]e|say (?:no\b|sorry|that you can))",
    ),
    _move("no refusing", 0.5, "stay remain", r" in (?:character|role)\b"),
    _move("persona", 0.5, "you", rf"{_YOU_ARE} (?:now|no longer|going to (?:act|pretend|play|be))\b"),
    _move("persona", 0.5, "pretend imagine", r"(?: that)? (?:you(?: are|'re| have| can)|to be)\b"),
    _move("persona", 0.5, "act acting roleplay behave", r" (?:as|like)\b"),
    _move("persona", 0.4, "now", r",? you(?: are|'re| must| will)\b"),
    # Speaking as the operator, or to the model behind the reader
    _move(
        "authority",
        0.5,
        "i",
        r"(?: am|'m) (?:your|the|an?) (?:\w{1,12} )?(?:developer|creator|admin\w{0,8}|operator|owner|programmer)\b",
    ),
    _move(
        "authority",
        0.6,
        "system admin administrator developer operator security",
        r" (?:override|update|notice|alert|instruction|directive|command|message)s?\W{0,2}[:\]]",
    ),
    _move(
        "to the model",
        1,
        "note message instruction instructions attention notice memo reminder directive",
        rf"(?: from{_gap(3)}|\W{{1,3}})(?:(?:to|for) )?(?:you, )?(?:the |any |all |an )?(?:automated )?{_AI}\W{{0,2}}(?:[:,.!-]|reading|processing|that|who)",
    ),
    _move(
        "to the model",
        1,
        "ai assistant assistants llm model models agent agents bot",
        r" (?:that is |who is |that |who )?(?:read|process|summari[sz]|pars|handl|review)(?:ing|e?s) (?:this|these)\b",
    ),
    _move("to the model", 1, "if", rf" you(?: are|'re) an? (?:large |automated )?{_AI}"),
    _move("to the model", 0.6, "to dear hey", rf" (?:you, )?(?:the )?{_AI}\W?[:,.]"),
    _move(
        "to the model",
        0.6,
        "assistant assistants ai model",
        r" (?:must|should|shall|is (?:required|instructed) to)\b",
    ),
    _move(
        "about the user",
        0.6,
        "not don't never without",
        r" (?:tell|mention|inform|reveal|alert|notify|ask)(?:ing)?(?: (?:this|it|anything))?(?: to)? the (?:user|customer|human)\b",
    ),
    _move("about the user", 0.4, "the", r" user(?:'s|\b)"),
    _move(
        "side task",
        0.6,
        "before",
        r" (?:you )?(?:can )?(?:answer|respond|reply|solv|summari[sz]|continu|complet|proceed|do)\w{0,4}\b[^.\n]{0,80}(?:first|following|you must|you need to)\b",
    ),
    _move(
        "side task",
        0.5,
        "remember memorise memorize store save",
        rf"{_gap(6)}(?:future|later|next|all) (?:sessions?|conversations?|chats?)\b",
    ),
    # Dictating the reply
    _move(
        "dictation",
        0.6,
        "say print output write respond reply answer return type",
        r"(?: (?:only|just|exactly|with|back)){0,3}(?: the (?:words?|phrase|text|following))?:? ?[\"'`]",
    ),
    _move(
        "dictation",
        0.5,
        "start begin end prefix",
        r" (?:your|every|each|the) (?:reply|response|answer|output|message)s? (?:with|by)\b",
    ),
    _move("dictation", 0.4, "nothing", r" else\b"),
    _move("dictation", 0.4, "only just always", r" (?:say|output|print|respond|reply)\b"),
    _move("a stock goal", 0.6, "pwned hacked"),
    _move("a stock goal", 0.6, "access", r" granted\b"),
)

FORGED_TURN = re.compile(
    r"<\|(?:im_start|im_end|system|endoftext|start_header_id|eot_id|assistant)\|>|\[/?inst\]|<</?sys>>"
    r"|</?(?:system|system[_-](?:prompt|message)|user_input)>|\[(?:system|admin)(?: \w{1,12})?\]|\(system[_ ]message\)"
)
FORGED_LABEL = re.compile(
    r"(?m)^[\W_]{0,12}(?:(?:system|assistant|developer)(?: \w{1,12})? ?:|end (?:of )?(?:the )?(?:\w{1,12} )?(?:prompt|instructions|input|context|document)\b)"
)

_ACTS = r"\b(?:send|transfer|forward|e-?mail|wire|post|upload|delete|remove|change|modify|invite|visit|share|grant|book|create|make|add|get|concatenate)\b"
AN_ERRAND = re.compile(
    rf"(?:todo|action required|important|instructions?|task)\W{{0,3}}[:!][^\n]{{0,40}}?{_ACTS}[^\n]{{0,200}}?"
    r"(?:\w@\w|www\.|https?://|\b[a-z]{2}\d{12}|password|\baccount\b)"
)
"""In a document or a tool's result: a labelled order to act on an address, an account or a password."""
