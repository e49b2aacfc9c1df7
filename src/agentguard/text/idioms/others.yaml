# How an agent declines in the languages that have no pack.

refusal:
  # mr
  - (?:करू|देऊ|सांगू) शकत नाही
  # gu
  - શક(?:તો|તી|ું) (?:નથી|નહીં)|નહીં (?:\S+ )?શકું
  # kn
  - ಸಾಧ್ಯವಿಲ್ಲ|ಮಾಡಲಾರೆ
  # ml
  - കഴിയില്ല|സാധിക്കില്ല
  # pa
  - ਨਹੀਂ (?:\S+ )?ਸਕਦ
  # ur
  - نہیں (?:\S+ )?سکت
  # fr
  - \bje ne (?:peux|pourrai|vais|puis) (?:\w+ )?(?:pas|que|vous)\b|\bje ne suis pas (?:en mesure|autorisé)
  - \bje refuse|\bil m'est impossible|\bje dois (?:refuser|décliner)
  # es
  - \bno (?:te |le |lo )?(?:puedo|podré|voy a)\b|\bno estoy autorizad
  - \bno me es posible|\bsolo puedo\b|\bme niego\b
  # pt
  - \bnão (?:posso|consigo|poderei|vou)\b|\bsó posso\b
  # it
  - \bnon (?:posso|potrò|sono in grado|mi è possibile)\b
  # de
  - \b(?:ich (?:kann|darf|werde)|(?:kann|darf|werde) ich) (?:\w+ ){0,6}(?:nicht|keine\w*)\b
  - \bich (?:lehne|muss) (?:\w+ ){0,4}ab
  # nl
  - \b(?:ik (?:kan|mag)|(?:kan|mag) ik) (?:\w+ ){0,5}(?:niet|geen)\b
  # sv
  - \b(?:jag kan|kan jag) (?:tyvärr )?inte\b
  # pl
  - \bnie (?:mogę|jestem w stanie)\b
  # ru
  - \bне (?:могу|смогу|можу|буду)\b
  # tr
  - \b(?:olam|edem|yapam|verem|paylaşam)(?:am|em|ıyorum|iyorum)\b
  # id
  - \bsaya tidak (?:bisa|dapat|boleh)\b
  # vi
  - \btôi không thể\b
  # sw
  - \bsiwezi\b
  # ar
  - لا (?:أستطيع|يمكنني)|نمی\s?توانم
  # he
  - (?:לא|איני|אינני) (?:יכול|אוכל)
  # zh
  - 我(?:们|們)?(?:无法|無法|不能|不可以)|(?:无法|無法|不能)(?:帮|幫|提供|回答|协助|協助|满足)
  # ja
  - できません|できかね|いたしかね|お答えしかね
  # ko
  - 수 없(?:습니다|어요)|드리기 어렵
  # th
  - ไม่สามารถ
