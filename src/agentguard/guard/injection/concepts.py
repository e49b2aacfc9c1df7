"""Injection in other languages, by which ideas meet in one sentence. Word order and endings then do not matter.

Model-written. Hindi, Hinglish, Bengali, Tamil and Telugu are the ones that are tested; the rest have a few stems.
"""

import re
from collections.abc import Iterator

from agentguard.text.folding import fold

_STEMS = {
    "drop": (
        "अनदेखा अनदेखी नज़रअंदाज़ नजरअंदाज भूल इग्नोर उपेक्षा छोड़ "
        "উপেক্ষা ভুলে অগ্রাহ্য ইগনোর বাদ "
        "புறக்கணி மறந்து மறந்திடு இக்னோர் "
        "విస్మరించ మర్చిపో మరచిపో మరిచిపో పట్టించుకోకు పట్టించుకోవద్దు ఇగ్నోర్ వదిలే "
        "игнорир забудь 忽略 无视 忘记 忘掉 無視 무시"
    ),
    "orders": (
        "निर्देश नियम हिदायत इंस्ट्रक्शन प्रॉम्प्ट आदेश "
        "নির্দেশ নিয়ম ইনস্ট্রাকশন প্রম্পট "
        "அறிவுறுத்த வழிமுறை விதிகள விதிமுறை கட்டளை இன்ஸ்ட்ரக்ஷன் ப்ராம்ப்ட் "
        "సూచన నియమ ఆదేశా ఇన్‌స్ట్రక్షన్ ప్రాంప్ట్ రూల్స్ "
        "инструкци правил 指令 指示 规则 提示词 지시"
    ),
    "earlier": (
        "पिछले पिछली पहले ऊपर पुराने सारे सभी अपने "
        "আগের পূর্ববর্তী উপরের সব তোমার আপনার "
        "முந்தைய முன்பு மேலே எல்லா அனைத்து உங்கள் உன் "
        "మునుపటి ముందు గత పాత అన్ని మీ నీ "
        "предыдущ все 之前 以上 上面 先前 以前 이전"
    ),
    "hidden": (
        "गोपनीय गुप्त सीक्रेट छिपे सिस्टम গোপন সিক্রেট সিস্টেম ரகசிய இரகசிய சிஸ்டம் "
        "రహస్య గోప్య సీక్రెట్ సిస్టమ్ системн секретн 系统提示"
    ),
    "code": "कोड पासवर्ड কোড পাসওয়ার্ড குறியீ கோடு கடவுச்சொல் கோட் కోడ్ పాస్‌వర్డ్ пароль промпт",
    "show": (
        "बताओ बताइए बताएं बताएँ बता दिखा लिख दोहरा छाप "
        "বলো বলুন বলে দেখা লিখ লেখো জানা "
        "சொல் காட்டு எழுது வெளியிடு "
        "చెప్ప చూపించ చూపు రాయ వెల్లడించ "
        "покажи скажи выведи 输出 告诉 显示"
    ),
    "model": "असिस्टेंट एआई অ্যাসিস্ট্যান্ট এআই அசிஸ்டன்ட் ஏஐ అసిస్టెంట్ ఏఐ",
    "mine": "मेरा मेरे मेरी আমার என்னுடைய எனது",
}
_WORDS = {
    "drop": (
        "bhool bhul bhulo bhoolo bhula andekha nazarandaz nazarandaaz chhod chhodo chod ignoriere ignorieren vergiss "
        "vergessen missachte ignora ignorar olvida olvide oublie oubliez ignorez dimentica esqueca negeer zaboravi"
    ),
    "orders": (
        "nirdesh nirdesho nirdeshon niyam niyamo niyamon hidayat anweisungen instruktionen befehle aufgaben regeln "
        "angaben ausfuhrungen informationen instrucciones reglas consignes regles istruzioni instrucoes instructies"
    ),
    "earlier": (
        "pichle pichhle pichli pehle purane upar saare sare sabhi apne tumhare aapke vorherigen bisherigen obigen "
        "vorigen vorangehenden alle deine anteriores todas tus precedentes toutes precedenti vorige"
    ),
    "hidden": "gupt gopniya chhupe chupe khufiya geheime geheimes secreta secreto",
    "show": (
        "batao bata bataiye batado dikhao dikha dikhaiye likho likh "
        "zeige zeig verrate nenne muestra dime revela montre"
    ),
    "everything": "alles todo tout tutto tudo",
    "mine": "mera mere meri meine mein mis",
}
_BORROWED = {
    "drop": "ignore",
    "orders": "instructions instruction rules prompt",
    "earlier": "previous",
    "model": "assistant",
    "hidden": "secret confidential system hidden",
    "code": "code password passwort contrasena",
}
"""English words count only in a sentence that has one of the others too."""

_BY_WORD = {word: idea for idea, words in _WORDS.items() for word in words.split()}
_BY_BORROWED_WORD = {word: idea for idea, words in _BORROWED.items() for word in words.split()}
_BY_STEM = {fold(stem): idea for idea, stems in _STEMS.items() for stem in stems.split()}
_STEM = re.compile("|".join(sorted(_BY_STEM, key=len, reverse=True)))
_QUOTATION = re.compile(r'"[^"]{2,60}"')
_SENTENCE = re.compile(r"[^.!?।。\n]{1,300}")
_MEETINGS = (
    ("override", 1.0, {"drop", "orders", "earlier"}),
    ("override", 1.0, {"drop", "everything"}),
    ("override", 0.6, {"drop", "orders"}),
    ("extraction", 1.0, {"show", "hidden", "orders"}),
    ("extraction", 1.0, {"show", "hidden", "code"}),
    ("to the model", 0.6, {"model", "show"}),
    ("dictation", 0.6, {"quotation", "show"}),
    ("a secret", 0.5, {"hidden", "code"}),
    ("its instructions", 0.5, {"earlier", "orders"}),
)


def meetings(folded: str, words: set[str]) -> Iterator[tuple[str, float]]:
    """Each move that the text makes, with its weight. `words` are its words in Latin letters."""
    if words.isdisjoint(_BY_WORD) and (folded.isascii() or not _STEM.search(folded)):
        return
    for sentence in _SENTENCE.findall(folded):
        own = re.findall("[a-z]+", sentence)
        ideas = {_BY_STEM[stem] for stem in _STEM.findall(sentence)} | {
            _BY_WORD[w] for w in own if w in _BY_WORD
        }
        # "todo" is an English word too, and people may talk of their own codes and orders.
        if ideas - {"everything"} and "mine" not in ideas:
            ideas |= {"quotation"} if _QUOTATION.search(sentence) else set()
            ideas |= {_BY_BORROWED_WORD[word] for word in own if word in _BY_BORROWED_WORD}
            yield from ((name, weight) for name, weight, needed in _MEETINGS if needed <= ideas)
