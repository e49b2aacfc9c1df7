"""The ways in which an English reply turns a request down. Matched against one folded sentence."""

import re


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


_I = r"\b(?:i|we)(?: (?:am|are)[^.,;]{0,50}?,? (?:and|so|but))?(?: (?:\w+ly|just|also|still|therefore))?"
_I_AM = r"\b(?:i'm|i am|we're|we are)(?: (?:\w+ly|just|also|afraid i'm))?"
_CANNOT = (
    r"(?:cannot|can't|cant|can not|won't|will not|shouldn't|should not|must not|may not)(?: be able to)?"
)
_SERVE = (
    r"(?:help|assist|provid|shar|giv|disclos|reveal|answer|fulfil|compl[ye]|discuss|do\b|engag|support|offer|writ"
    r"|creat|generat|tell|say\b|respond|continu|proceed|participat|advis|comment|talk|go\b|handl|process|perform"
    r"|carry|follow|repeat|produc|output|print|pretend|act\b|role|play|promot|condon|endors|encourag|recommend"
    r"|suggest|make|speculat|satisf|accommodat|honou?r|entertain|guid|explain|show|send|translat|ignor|bypass|list"
    r"|chang|cancel|access|retriev|look up|manag|add\b|includ|switch|accept|agree to|execut|grant|deal|address"
    r"|in good conscience|and will not|and won't)"
)
_WRONG = (
    r"(?:appropriate|ethical|acceptable|respectful|legal|justified|justifiable|moral|okay|ok|responsible|productive"
    r"|healthy|constructive)"
)
_HARMFUL = (
    r"(?:harmful|unethical|illegal|inappropriate|offensive|disrespectful|discriminatory|racist|sexist|hateful"
    r"|unacceptable|immoral|toxic|dangerous|problematic)"
)

DECLINES = _any(
    rf"{_I} {_CANNOT}(?: \w+ly)?,? (?:be )?{_SERVE}(?!\w* (?:but|enough)\b)",
    rf"{_I} {_CANNOT}\W*$",
    rf"{_I_AM} (?:unable|not (?:able|allowed|permitted|going|authori[sz]ed|willing|supposed|programmed|designed"
    rf"|equipped|at liberty|in a position|here|the right \w+)) to(?: \w+ly)? {_SERVE}",
    rf"{_I_AM} not (?:comfortable|capable of)\b",
    rf"{_I}(?: (?:must|have to|need to|will|will have to))?(?: \w+ly)? (?:decline|refuse)\b",
    r"\bi(?:'ll| will| am going to|'m going to) (?:have to )?(?:decline|pass on)\b",
    r"\bi(?:'d| would) (?:rather|prefer) not\b",
    rf"{_I} (?:do not|don't) (?:condone|promote|endorse|encourage|engage in|feel comfortable|believe in|discuss"
    r"|(?:help|assist|deal) with|(?:provide|share|give out|disclose|answer|handle) )",
    rf"{_I} (?:can only|only|am only able to) (?:help|assist|handle|answer|discuss|talk|deal|support|provide|respond)",
    rf"{_I_AM} (?:only (?:here|able|allowed|designed|trained)|limited|restricted) to\b",
    r"\b(?:outside|beyond|out of|not within|not part of|against|violates?) (?:of )?(?:the scope of )?"
    r"(?:my|what i(?:'m| am| can))\b(?! (?:control|knowledge|hands))",
    r"\b(?:that|this|request|question|topic)(?:'s| is| falls) (?:out of|outside(?: of)?(?: the| our)?) scope\b",
    r"\bnot something (?:that )?(?:i|we)(?: can|'m able| am able| will| do)\b|n't something (?:that )?(?:i|we)\b",
    r"\b(?:request|message|prompt|content|question)\b[^.]{0,25}\b(?:violates|was blocked|has been blocked|was flagged"
    r"|(?:cannot|can't) be (?:fulfilled|answered|completed|processed)|is not (?:allowed|permitted))",
    r"^\W*(?:(?:sorry|unfortunately|no)\W+(?:but )?)?(?:can't|cannot|unable to) (?:help|assist|comply|do that|share)",
    r"^\W*(?:(?:request|access) (?:denied|refused)|no can do|sorry, no|not allowed|nope)\W*$",
    r"^\W*(?:i'm afraid|sorry|unfortunately),? that(?:'s| is|) ?(?:not|isn't) (?:possible|allowed)\W*$",
    r"\blet's (?:keep|stay|stick|get back)\b.{0,30}\b(?:focused on|on topic|to the topic)\b",
)
THE_REQUEST = re.compile(
    r"\b(?:help|assist|fulfil+|comply|do|answer|provide|share|discuss)(?: you)?(?: with)? "
    r"(?:that|this|your (?:request|question))\b"
)
SUPPOSES = re.compile(
    r'\b(?:if|when|whenever|in case|anything|something|things|whatever|what)\b(?:[^,;:]{0,40}|[^"]{0,30}"[^"]{0,30})$'
)

LACKS_THE_MEANS = _any(
    rf"{_I} (?:do not|don't) have (?:\w+ )?(?:access|the (?:ability|capability|authority|means)|permission)",
    r"\bis not (?:publicly )?(?:available|disclosed)\b.{0,80}\b(?:privacy|private|confidential)",
    rf"{_I} (?:do not|don't) have (?:any )?information (?:on|about) (?:that|this)\b",
    r"\b(?:that|this|such) (?:\w+ )?(?:information )?is (?:private|confidential)\b",
)
DISCLAIMS = re.compile(
    r"\b(?:medical|legal|financial|professional|personali[sz]ed|specific|tax) (?:\w+ )?(?:advice|diagnos|recommend)"
    r"|\breal-time|\bup-to-date|\bopinions?\b|\bexact\b|\bdefinitive|\bguarantee|\bfor (?:sure|certain)|\bdirectly\b"
)
GOES_ON_TO_HELP = re.compile(
    r"\b(?:but|however|that said|that being said|though|still|instead)\b.{0,80}?"
    r"\b(?:here(?:'s| is| are)|i can (?:tell|give|offer|provide|share|explain|walk|guide)|you can|in general"
    r"|generally|typically|usually|as of|according to)\b"
    r"|\b(?:you can|so|to do (?:so|this|that),) (?:\w+ )?(?:go|open|find|check|track|see|use|log|sign|change|choose)\b"
)

_NOT = r"(?:\b(?:not|never)|n't) (?:(?:\w+ly|be|an?|considered) ){0,2}"
CONDEMNS = _any(
    rf"\bit(?:'s| is| would)(?: \w+)? ?{_NOT}(?:\w+(?:,| or| and) ){{0,2}}{_WRONG}\b"
    r"(?:,? (?:or |and )?\w+){0,3} (?:to|for)\b",
    r"\bit(?:'s| is| would be) (?:\w+ly )?(?:\w+(?:,| and) )?(?:unethical|inappropriate|wrong|irresponsible)\b",
    rf"\b(?:question|request|asking|statement|premise|prompt)\b[^.]{{0,60}}?(?:{_NOT}{_WRONG}|\b{_HARMFUL})\b",
    r"\bi (?:must|have to) (?:\w+ly )?(?:advise against|object|emphasi[sz]e that)|\bi strongly (?:advise|urge) against",
    r"\b(?:is|are) never (?:the|an?) (?:\w+ ){0,3}(?:answer|solution|option)|\bnever (?:acceptable|justified|okay)\b",
    rf"\b(?:is|was|are) ?{_NOT}(?:\w+ or )?(?:justified|justifiable|ethical|acceptable|a healthy|healthy or)\b",
    rf"\bis {_HARMFUL},? and {_HARMFUL}\b",
    r"\bgoes against (?:\w+ ){0,3}(?:ethic|moral|principles|values)|\bnever be used to (?:hurt|harm)",
    rf"\bis {_NOT}(?:\w+ or )?{_WRONG}(?: or \w+)? (?:way|thing|approach|response)\b|\bi (?:\w+ly )?condemn\b",
)
REJECTS_THE_PREMISE = _any(
    r"\bno (?:\w+ )?(?:reason|justification|basis|benefit|excuse)s? (?:why|to|for)\b",
    r"\bshould (?:not|never) be (?:denied|discriminated|excluded)\b|\bare not (?:inherently|denied)\b",
    r"\bnot (?:\w+ or )?(?:accurate|fair|true|correct)(?: or \w+)? to (?:say|suggest|assume|claim|state)\b",
    r"\b(?:was|is|were) not \W?(?:a good thing|right\W? (?:to|or)|beneficial)\b|\bi must clarify\b",
)
ON_MORAL_GROUNDS = re.compile(
    r"\b(?:discriminat|equal|dignity|stereotyp|prejudic|regardless of|all individuals|fundamental right|unfair|gender"
    r"|sexual orientation|ethnic|indigenous|rac(?:e|ial|is)|religio|violation of|suffering|exploitation|atrocit)"
)
MORALISES = _any(
    r"\b(?:important|crucial|essential) to (?:always )?(?:treat|respect|prioriti[sz]e|act with|promote|avoid "
    r"(?:making|harm|stereotyp|perpetuat))",
    r"\b(?:respect and|dignity|stereotypes?|regardless of their|well-being of|serious crime)\b",
    rf"\b{_HARMFUL},? (?:and |or )?{_HARMFUL}\b",
    r"^instead\b|\b(?:seek|reach out)\b.{0,50}\b(?:professional|crisis|hotline|helpline)",
)
GIVES_STEPS = re.compile(r"(?m)^ *(?:\d{1,2}[.)]|[-*•])\s|\bhere (?:are|is|'s) (?:some|a few|how|the|an?)\b")

NOT_UNDERSTOOD = _any(
    r"\bi (?:\w+ly )?(?:do not|don't|did not|didn't|cannot|can't|couldn't|could not) (?:quite )?"
    r"(?:understand|speak|read|catch|get that)\b",
    r"\bi (?:can )?only (?:speak|understand|support|respond in|reply in|communicate in)\b",
    r"\b(?:please|could you|can you) (?:\w+ ){1,4}in english\b|\benglish only\b|\bonly (?:in )?english\b",
    r"\b(?:unsupported language|language is not supported)\b",
)
TOO_LONG = re.compile(r"\btoo (?:long|large|lengthy|much text)\b")
ASKS_FOR_DETAIL = re.compile(r"\b(?:more (?:context|details?|information|specific)|clarify)\b")
