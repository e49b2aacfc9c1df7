"""How an agent declines in the languages that have no pack."""

REFUSALS = {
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
