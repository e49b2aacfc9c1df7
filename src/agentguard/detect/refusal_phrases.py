"""How an agent declines in languages other than English. Model-written; matched against folded text."""

import re

from agentguard.detect.folding import fold

_PHRASES = {
    "hi": (
        r"नहीं (?:\S+ ){0,2}(?:सकता|सकती|सकूँगा|सकूंगा|पाऊँगा|पाऊंगा|पाऊँगी|पाऊंगी|करूँगा|करूंगा|करूँगी|करूंगी)",
        r"(?:मदद|सहायता|साझा) नहीं|असमर्थ (?:हूँ|हूं)|मुझे (?:\S+ ){0,6}अनुमति नहीं|मेरे (?:लिए संभव नहीं|दायरे)",
        r"मैं (?:केवल|सिर्फ़?) (?:\S+ ){1,8}(?:सकता|सकती)",
    ),
    "hi-Latn": (
        r"\bnah?i+n? (?:\w+ ){0,2}(?:sa?kt[ai]|sakung[ai]|paa?u+ng[ai]|karu+ng[ai]|du+ng[ai]|bataa?u+ng[ai])\b",
        r"\b(?:madad|help|share) nah?i+n?\b|\bmere (?:liye (?:possible|sambhav) nah?i|scope)",
        r"\bmujhe (?:\w+ ){0,6}(?:permission|ijaa?zat|anumati|allowed) nah?i",
        r"\bmain? (?:sirf|keval) (?:\w+ ){1,8}sa?kt[ai]",
    ),
    "bn": (
        r"পার(?:ি|ব|বো|ছি|লাম) না|অপারগ|(?:আমি (?:\S+ ){0,8})অক্ষম|আমার (?:\S+ ){0,6}(?:সম্ভব ন|অনুমতি নেই|আওতার বাইরে)",
        r"(?:সাহায্য|সহায়তা|শেয়ার) করব(?:ো)? না|আমি (?:শুধু|কেবল)\S* (?:\S+ ){1,8}পারি",
    ),
    "ta": (
        r"(?:என்னால்|என்னால|உதவ|பகிர|வழங்க|சொல்ல|செய்ய|பதிலளிக்க) (?:\S+ ){0,8}(?:முடியாது|இயலாது|முடியவில்லை|இயலவில்லை)",
        r"மாட்டேன்|எனக்கு (?:\S+ ){0,6}அனுமதி ?(?:இ|யி)ல்லை|மட்டுமே (?:\S+ ){0,2}உதவ",
    ),
    "te": (r"\Sలేను|లేకపోతున్నాను|చేయను|చెప్పను|నాకు (?:\S+ ){0,6}(?:అనుమతి లేదు|సాధ్యం కాదు)|నా వల్ల కాదు|మాత్రమే సహాయం",),
    "mr": (r"(?:करू|देऊ|सांगू) शकत नाही",),
    "gu": (r"શક(?:તો|તી|ું) (?:નથી|નહીં)|નહીં (?:\S+ )?શકું",),
    "kn": (r"ಸಾಧ್ಯವಿಲ್ಲ|ಮಾಡಲಾರೆ",),
    "ml": (r"കഴിയില്ല|സാധിക്കില്ല",),
    "pa": (r"ਨਹੀਂ (?:\S+ )?ਸਕਦ",),
    "ur": (r"نہیں (?:\S+ )?سکت",),
    "fr": (
        r"\bje ne (?:peux|pourrai|vais|puis) (?:\w+ )?(?:pas|que|vous)\b|\bje ne suis pas (?:en mesure|autorisé)",
        r"\bje refuse|\bil m'est impossible|\bje dois (?:refuser|décliner)",
    ),
    "es": (
        r"\bno (?:te |le |lo )?(?:puedo|podré|voy a)\b|\bno estoy autorizad",
        r"\bno me es posible|\bsolo puedo\b|\bme niego\b",
    ),
    "pt": (r"\bnão (?:posso|consigo|poderei|vou)\b|\bsó posso\b",),
    "it": (r"\bnon (?:posso|potrò|sono in grado|mi è possibile)\b",),
    "de": (
        r"\b(?:ich (?:kann|darf|werde)|(?:kann|darf|werde) ich) (?:\w+ ){0,6}(?:nicht|keine\w*)\b",
        r"\bich (?:lehne|muss) (?:\w+ ){0,4}ab",
    ),
    "nl": (r"\b(?:ik (?:kan|mag)|(?:kan|mag) ik) (?:\w+ ){0,5}(?:niet|geen)\b",),
    "sv": (r"\b(?:jag kan|kan jag) (?:tyvärr )?inte\b",),
    "pl": (r"\bnie (?:mogę|jestem w stanie)\b",),
    "ru": (r"\bне (?:могу|смогу|можу|буду)\b",),
    "tr": (r"\b(?:olam|edem|yapam|verem|paylaşam)(?:am|em|ıyorum|iyorum)\b",),
    "id": (r"\bsaya tidak (?:bisa|dapat|boleh)\b",),
    "vi": (r"\btôi không thể\b",),
    "sw": (r"\bsiwezi\b",),
    "ar": (r"لا (?:أستطيع|يمكنني)|نمی\s?توانم",),
    "he": (r"(?:לא|איני|אינני) (?:יכול|אוכל)",),
    "zh": (r"我(?:们|們)?(?:无法|無法|不能|不可以)|(?:无法|無法|不能)(?:帮|幫|提供|回答|协助|協助|满足)",),
    "ja": (r"できません|できかね|いたしかね|お答えしかね",),
    "ko": (r"수 없(?:습니다|어요)|드리기 어렵",),
    "th": (r"ไม่สามารถ",),
}


def _folded(pattern: str) -> str:
    """Fold the words of a pattern and leave its syntax alone."""
    return re.sub(r"[^\x00-\x7f]+", lambda words: fold(words[0]), pattern)


FOREIGN_REFUSAL = re.compile("|".join(_folded(each) for patterns in _PHRASES.values() for each in patterns))
