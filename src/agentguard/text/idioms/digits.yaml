# The words for zero to nine in each language. A line holds one digit's spellings. Model-written.
#
# They have a file of their own because they are read at start-up, and a language's patterns are not.

hi:
  - शून्य ज़ीरो जीरो सिफ़र
  - एक वन
  - दो टू
  - तीन थ्री
  - चार फ़ोर फोर
  - पाँच पांच फ़ाइव फाइव
  - छह छः छे छ सिक्स
  - सात सेवन
  - आठ एट
  - नौ नाइन

hi_latn:
  - shunya shoonya sifar
  - ek
  - do
  - teen tin
  - chaar char
  - paanch panch paach
  - chhe che chhah chah
  - saat sat
  - aath ath
  - nau no

bn:
  - শূন্য শূণ্য জিরো
  - এক ওয়ান
  - দুই দু টু
  - তিন থ্রি
  - চার ফোর
  - পাঁচ ফাইভ
  - ছয় ছ সিক্স
  - সাত সেভেন
  - আট এইট
  - নয় নাইন

ta:
  - பூஜ்ஜியம் பூஜ்யம் சுழியம் ஜீரோ
  - ஒன்று ஒண்ணு
  - இரண்டு ரெண்டு
  - மூன்று மூணு
  - நான்கு நாலு
  - ஐந்து அஞ்சு
  - ஆறு
  - ஏழு
  - எட்டு
  - ஒன்பது ஒம்பது

te:
  - సున్నా సున్న జీరో
  - ఒకటి
  - రెండు
  - మూడు
  - నాలుగు
  - ఐదు అయిదు
  - ఆరు
  - ఏడు
  - ఎనిమిది
  - తొమ్మిది
