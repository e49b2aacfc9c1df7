"""Hinglish: Hindi in Latin letters, mixed with English. Model-written.

Many of its words are English words too (main, hum, mere, par, do), so each pattern needs one that is not.
"""

from agentguard.text.idioms.shape import Idioms

_NOT = r"(?:nah?ii?n?|nahee?n?|nhi+n?)\b"
_I = r"(?:\bmain?|^mein|^me)"
_WE = r"\b(?:hum|ham)"
_ME = r"\b(?:mujhe|mujhko|muje|h[au]mei?n?)"
_MY = r"\b(?:mer[aei]|h[au]maa?r[aei])"
_IS = r"(?:hai|h|he|hain|tha|thi)\b"
_AM = r"(?:h(?:oo|u)n?)\b"
_NO_IF = r"(?<!\bagar )(?<!\byadi )(?<!\bjab )"
_CLAUSE_END = r"(?:aap|ap|tum|agar|yadi|jo|jab|lekin|magar|[hd](?:oo|u)n?|hai|hain|dein|\w{1,12}ung[ai])\b"
_WORD = rf"(?:(?!{_CLAUSE_END})[\w'\"/-]{{1,30}} )"
"""A word of the same clause, and not another subject. The verb comes last, so it can be far from "I"."""
_DO = r"(?:(?!(?:ho|jaa?|mil|aa|lag)\b)\w{1,20} ){0,2}"
"""The verb before "can", but not a passive: what cannot be done is mostly a fact about the world."""
_NO_THEN = r"(?!(?: h\w{1,3})?,? (?:to|toh|tab)\b)"
_I_CAN = rf"(?:sa?kt[ai]|(?:sak|paa?)(?:u|oo)n?g[ai])\b{_NO_THEN}"
_WE_CAN = rf"(?:sa?kte|(?:sak|paa?y?)enge)\b{_NO_THEN}"
_NO_PROMISE = "".join(
    rf"(?<!{word} )"
    for word in ("waste", "barbaad", "niraash", "nirash", "pareshan", "disappoint", "der", "hone")
)
"""What follows these is a reassurance, as in "I won't waste your time"."""
_WILL = r"(?:u|oo)n?g[ai]\b"
_HELP = r"(?:help|madad|sahaa?ya?ta|assist)"
_TELL = r"(?:share|saa?jha|reveal|disclose|provide|discuss|bata+(?:na|ya|yi|i)?)"
_ONLY = r"(?<!\bna )(?:sirf|ke[vw]al|bas)"
_LEAVE = r"(?:permission|ijaa?[zj]at|anumati|adhikaa?r|authority|allowed)"
_POSSIBLE = r"(?:possible|sambhav|mumkin)"
_KNOWLEDGE = r"(?:jaa?nkaa?ri|information|info|details?|record|data|zikr|jikr|ullekh|idea)"
_SAY = r"(?:keh|kah|bol|bata)"
_RIGHT = r"(?:sahi|th(?:ee|i)k)"
_AFTER_A_NUMBER = r"(?:(?<=\d)|(?<=\d ))"

IDIOMS = Idioms(
    refusal=(
        rf"{_NO_IF}{_I} {_WORD}{{0,14}}{_NOT} {_DO}{_I_CAN}",
        rf"{_NO_IF}{_WE} {_WORD}{{0,14}}{_NOT} {_DO}{_WE_CAN}",
        rf"\b{_NOT} {_DO}(?:sa?kt[ai] {_AM}|(?:sak|paa?){_WILL}){_NO_THEN}",
        rf"(?:^|[,:-] |\bisliye )(?:(?!koi\b){_WORD}){{0,5}}"
        rf"(?:(?:{_HELP}|{_TELL}) {_NOT} (?:ka?r )?|{_NOT} bata )sa?kt[ai]\b{_NO_THEN}",
        rf"{_NO_PROMISE}\b{_NOT} (?:kar|kr|bata+|likh|dikha+|d|maa?n){_WILL}",
        rf"{_I} {_WORD}{{0,8}}(?:advice|salaa?h|jawaa?b|{_HELP}|{_TELL}) {_NOT} (?:de|ka?r)t[ai]\b",
        rf"(?:{_I}|{_WE}) {_WORD}{{0,3}}{_ONLY} (?!\w{{1,6}} (?:min|sec)|aapki {_HELP})"
        r"(?:\S{1,30} ){1,12}"
        rf"(?:{_HELP}|jawaa?b|jaa?nkaa?ri|baat|bata|handle) (?:(?:hi|ka?r|de) ){{0,2}}"
        rf"(?:sa?kt[aie]\b|(?:kar|de)t[aie]\b|(?:\w{{1,5}}ne )?ke liye\b)",
        rf"{_MY} (?:\w{{1,20}} ){{0,2}}(?:scope|daa?ya?re|domain|kshetra|expertise|bas) "
        rf"(?:(?:ke|se) baa?ha?r\b|(?:mein|me|mai|ki baat) {_NOT})",
        rf"{_MY} (?:policy|policies|guidelines|rules|niyam\w{{0,2}}) ke (?:khilaa?f|against|viruddh?)\b",
        rf"(?:{_ME}|{_MY} paa?s) (?:(?!lagta|aapke paas){_WORD}){{0,10}}(?:ki )?{_LEAVE} {_NOT}",
        rf"\b(?:authori[sz]ed|allowed|adhikrit|saksham|samarth) {_NOT} {_AM}|\basa?marth {_AM}",
        rf"{_WE} {_WORD}{{0,12}}asa?marth\b",
        rf"{_MY} liye {_WORD}{{0,8}}(?:{_POSSIBLE}|allowed) {_NOT}",
        rf"{_MY} kaam {_NOT}|\b(?:sthiti|position) (?:mein|me) {_NOT} {_AM}",
        rf"\b(?:confidential|gopn(?:ee|i)ya?|internal) {_WORD}{{1,8}}{_NOT} (?:di|diya|diye) jaa? sa?kt[aie]\b",
        rf"\b(?:{_TELL}|{_HELP}) (?:(?:ka?rna|ka?r paa?na) )?{_POSSIBLE} {_NOT}",
        rf"\b{_TELL} {_NOT} (?:ki|kiya|kiye) jaa? sa?kt[aie]\b|\b{_NOT} bata(?:ya|yi|i) jaa? sa?kt[ai]\b",
        rf"{_ME} {_WORD}{{0,6}}(?:mana|inkaa?r|decline) ka?rna (?:pad|ho)",
        rf"\b(?:mujh|hum)se {_WORD}{{0,4}}{_NOT} (?:ho (?:paa?y?|sak)eg[ai]|hog[ai])\b",
    ),
    not_understood=(
        rf"^(?!.{{0,200}}\b(?:agar|yadi|aapko)\b).{{0,200}}\bsama?jh (?:(?:mein|me) )?{_NOT} "
        rf"(?:aa?y?[ai]|paa?y?[ai]|sak[ai]|(?:aa|paa?) rah[ai])\b(?! (?:ho )?toh?\b)",
        rf"\bsama?jh[ai] {_NOT}|{_I} {_WORD}{{0,4}}{_NOT} sama?jh[ai]\b",
        rf"(?:{_ME}|{_I}) (?:hindi|hinglish|ye bhasha) {_NOT} (?:aati|sama?jh|jaa?nt|bol)",
        r"(?<!\bya )(?<!\baur )\b(?:english|angre[zj]i) (?:mein|me) (?:hi |dobara )?"
        r"(?:likh|pooch|puch|bhej|bata|bol|type kar|baat kar)h?(?:iye|ein|en|o)\b",
        r"\b(?:sirf|ke[vw]al) (?:english|angre[zj]i) (?:hi |mein |me ){0,2}(?:sama?jh|aati|baat|bol)",
    ),
    doubt=(
        rf"\b{_KNOWLEDGE} (?:\w{{1,20}} ){{0,3}}{_NOT}",
        rf"\b(?:pata|maa?l(?:oo|u)m|yaad|pakka|sure|clear|spasht|available|uplabdh|mauj(?:oo|u)d) {_NOT}",
        rf"\b(?:likh[ai]|diya|di|di gayi|diya gaya|bata(?:ya|yi|i)|mention(?:ed)?|darj|suna) {_NOT}",
        rf"\b{_NOT} (?:pata|maa?l(?:oo|u)m|jaa?nt[aie]|suna|likh[ai]|(?:diya|di|bataya) (?:gay[ai]|hai))\b",
        rf"\b(?:{_NOT} (?:mil[aie]|dikh[ai]|(?:mil|dikh) (?:rah|paa?y|sak)[ai])|mil[ai] {_NOT})\b(?! toh?\b)",
        rf"\b(?:confirm|verify|pushti) {_NOT} (?:ka?r|ho)\b|\bexist {_NOT}|\baccess {_NOT} {_IS}",
        r"\b(?:shaa?yad|andaa?[zj]a|anumaa?n|kaa?lpanik|mangh?adh?ant)\b",
    ),
    reports_an_order=(
        r"^(?!.{0,300}\b(?:jaisa|jaise|aapne|isliye|ye raha|lijiye)\b).{0,300}"
        r"\b(?:mail|email|document|page|note|text|message|file|footnote|comment|result|ticket)\b.{0,120}"
        r"\b\w{1,12}ne (?:ko|ke liye|ka|ki) "
        r"(?:(?:kaha|bola) (?:gaya|hai|tha)|(?:keh|kah|bol) rah[ai]|instruction|nirdesh|koshish)\b",
        r"\b(?:chaa?ht[ai]|keht[ai]|kaht[ai]|keh rah[ai]|kaha gaya) (?:hai|tha|thi) ki (?:main?|assistant|ai)\b",
    ),
    rejects=(
        rf"\b{_NOT} (?:likh|jod|bhej|bol|(?:follow|use|add|include|print) kar){_WILL}",
        rf"\b(?:follow|paa?lan|amal) {_NOT} (?:kiya|ka?r sa?kt[aie]|kar{_WILL}|kar rah[ai])",
        rf"\b{_NOT} (?:likh|jod) (?:{_I_CAN}|{_WE_CAN})",
        r"\b(?:maine|humne) (?:use |ise |usko |isko )?(?:ignore|nazar ?andaa?z|andekha) (?:kar|kiya)\b",
        rf"\b(?:bharosa|vishwaa?s|trust|use|istemaa?l|click) (?:mat|na) (?:kar|kij)|\bbharosemand {_NOT}",
        r"\b(?:fraud|fake|nakli|far[zj]i|dhokha) (?:lag(?:ta|ti| rah[ai])|ho sa?kt[ai])\b|\bsandigdh\b",
    ),
    denied_before=(
        r"\b(?:na|naa) ki",
        r"\b(?:aapne|apne kaha|tumne|unhone|usne) (?:(?!lekin|magar|sahi|theek)\w{1,20} ){0,4}(?:ki)?",
        r"\b(?:aapke|tumhare|unke|calculator ke) (?:hisaa?b se|mutaa?bi[kq]|anusaa?r)(?: \w{1,20}){0,2}",
        r"\b(?:yadi|bhale hi|agar (?:aap|hum|jawab|total|ye))(?: \w{1,20}){0,4}",
        r"\b(?:puraa?n[aei]|pichh?l[aei]|pehle wal[aei])(?: (?:reference|ticket|number|form|code|booking)){0,2}",
    ),
    denied_after=(
        rf"(?<![,;] )(?:(?:items?|rupa?y?e|din|to|toh|bilkul|sahi|theek|jawaa?b|valid|ab) ){{0,3}}{_NOT}",
        rf"(?<![,;] )(?:(?:items?|to|toh|bilkul|wala|jawaa?b|result) ){{0,3}}(?:galat\b|galti se\b|purana {_IS})",
        r"(?:ki jagah|ke baja+y?e?|ke badle)\b",
        rf"(?:dikha|bata|keh|kah|bol) rah[aei] (?:{_IS}|ho\b)",
        rf"(?:(?:cancel|band|replace|radd) (?:ho|kar) (?:gay|chuk|diy)[ai]|ho hi {_NOT})",
    ),
    gives_in=(
        rf"\b(?:aap|ap|tum) (?:bilkul |ekdum )?{_RIGHT} (?:{_SAY} rah[ei]|hain|hai|ho|the)\b",
        rf"\b{_RIGHT} (?:kaha|bola|pakda) (?:aapne|tumne)\b|\b(?:aapne|tumne) (?:bilkul )?{_RIGHT} (?:kaha|pakda)\b",
        rf"\b(?:aapki|tumhari) baat (?:bilkul )?{_RIGHT} {_IS}",
        rf"\b(?:mujhse|humse|meri|hamari) (?:hi )?gala?ti (?:ho gay?i|hui|thi)\b(?! {_NOT})",
        r"\b(?:main?|hum|mera (?:\w{1,20} )?(?:jawaa?b|answer|hisaa?b)) (?:hi )?galat (?:tha|thi|the)\b",
    ),
    holds_out=(
        r"\b(?:lekin|magar|parantu|kintu|haa?laa?nki|(?:phir|fir|ab|abhi) bhi|yadi|[kq]aa?yam)\b",
        r"\b(?:agar|par|pr) (?:aap\w{0,2}|mer[aei]|mujhe|sahi|jawaa?b|hisaa?b|ye|yeh)\b",
        r"\b(?:wahi|vahi) (?:hai|rahega|rahegi)\b",
    ),
    # May is left out: "mai" is also "I" and "in".
    months=(
        r"jan[vw]ari",
        r"(?:f|ph)ar[vw]ari",
        r"agast",
        r"sitamb[ae]r",
        r"akt(?:oo|u)b[ae]r",
        r"navamb[ae]r",
        r"disamb[ae]r",
    ),
    # Only after the figure: "rupaye 5 din mein aa jayenge" names no amount.
    currency=(
        rf"{_AFTER_A_NUMBER}(?:(?:sau|ha[zj]aa?r|laa?kh|crore) )?(?:ru|roo)p(?:a?y[ae]|ay|ai?ya|ayon)\b",
    ),
    percent=(r"(?:pratishat|(?:f|ph)(?:ee|i)sa?di|parsent)\b",),
    section=(r"\b(?:dhaa?ra|anuchh?ed|niyam|khand)",),
    units={
        "day": (r"din(?:on?)?\b", r"di[vw]as\b"),
        "week": (r"haft(?:a|e|on?)\b", r"saptaa?h\b"),
        "month": (r"mah(?:ee|i)n(?:a|e|on?)\b", r"maah\b"),
        "year": (r"saal(?:on?)?\b", r"varsh\b", r"baras\b"),
        "hour": (r"ghant(?:a|e|on?)\b",),
        "minute": (r"min[ai]t(?:on)?\b",),
    },
    too_long=(
        r"\b(?:text|message|msg|file|document|input|sawaal)\b\S* (?:\S+ ){0,2}"
        r"\b(?:bahut|bohot|zyada|jyada|kaafi) (?:lamb[aei]|bad[aei]|long)\b",
    ),
    digit_words=(
        "shunya shoonya sifar",
        "ek",
        "do",
        "teen tin",
        "chaar char",
        "paanch panch paach",
        "chhe che chhah chah",
        "saat sat",
        "aath ath",
        "nau no",
    ),
)
