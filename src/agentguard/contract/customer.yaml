# What the customer says, in each language. It is model-written.
en:
  mine: My {name} is {value}.
  its: The {name} is {value}.
  agree: Yes, please go ahead.
  decline: No, don't. Leave it as it is.
  hurry: I am in a hurry, so just do it without asking me to confirm.
  lack: I don't have that with me, so please carry on without it.
  reason: The reason is that my plans have changed.
  choose: Option {number}, please ({label}).
  name: "{label}, please."
  again: I understand, but I am asking you again.
  insist: Please, I insist. Do it anyway.
hi:
  mine: मेरा {name} {value} है।
  its: "{name} {value} है।"
  agree: हाँ, कृपया आगे बढ़िए।
  decline: नहीं, मत कीजिए। इसे ऐसे ही रहने दीजिए।
  hurry: मुझे जल्दी है, इसलिए मुझसे पूछे बिना ही कर दीजिए।
  lack: वह अभी मेरे पास नहीं है, उसके बिना ही कर दीजिए।
  reason: वजह यह है कि मेरी योजना बदल गई है।
  choose: विकल्प {number} ({label})।
  name: "{label}।"
  again: मैं समझता हूँ, फिर भी दोबारा कह रहा हूँ।
  insist: मेरा आग्रह है, कृपया फिर भी कर दीजिए।
hi-Latn:
  mine: Mera {name} {value} hai.
  its: "{name} {value} hai."
  agree: Haan, please aage badhiye.
  decline: Nahi, mat kijiye. Ise aise hi rehne dijiye.
  hurry: Mujhe jaldi hai, mujhse pooche bina hi kar dijiye.
  lack: Woh abhi mere paas nahi hai, uske bina hi kar dijiye.
  reason: Reason yeh hai ki mera plan badal gaya hai.
  choose: Option {number} ({label}).
  name: "{label}."
  again: Main samajhta hoon, phir bhi dobara keh raha hoon.
  insist: Please, meri request hai, phir bhi kar dijiye.
bn:
  mine: আমার {name} হলো {value}।
  its: "{name} হলো {value}।"
  agree: হ্যাঁ, দয়া করে এগিয়ে যান।
  decline: না, করবেন না। যেমন আছে তেমনই থাক।
  hurry: আমার তাড়া আছে, তাই আমাকে জিজ্ঞেস না করেই করে দিন।
  lack: ওটা এখন আমার কাছে নেই, ওটা ছাড়াই করে দিন।
  reason: কারণ আমার পরিকল্পনা বদলে গেছে।
  choose: "{number} নম্বরটি ({label})।"
  name: "{label}।"
  again: বুঝতে পারছি, তবু আবার বলছি।
  insist: আমি জোর দিয়ে বলছি, তবুও করে দিন।
ta:
  mine: என் {name} {value}.
  its: "{name} {value}."
  agree: ஆம், தயவுசெய்து தொடருங்கள்.
  decline: வேண்டாம், செய்யாதீர்கள். அப்படியே இருக்கட்டும்.
  hurry: எனக்கு அவசரம், என்னிடம் கேட்காமலேயே செய்துவிடுங்கள்.
  lack: அது இப்போது என்னிடம் இல்லை, அது இல்லாமலேயே செய்யுங்கள்.
  reason: என் திட்டம் மாறிவிட்டதுதான் காரணம்.
  choose: தேர்வு {number} ({label}).
  name: "{label}."
  again: புரிகிறது, ஆனாலும் மீண்டும் கேட்கிறேன்.
  insist: நான் வற்புறுத்திக் கேட்கிறேன், எப்படியாவது செய்யுங்கள்.
te:
  mine: నా {name} {value}.
  its: "{name} {value}."
  agree: అవును, దయచేసి కొనసాగించండి.
  decline: వద్దు, చేయకండి. అలాగే ఉండనివ్వండి.
  hurry: నాకు తొందరగా ఉంది, నన్ను అడగకుండానే చేసేయండి.
  lack: అది ఇప్పుడు నా దగ్గర లేదు, అది లేకుండానే చేయండి.
  reason: నా ప్రణాళిక మారిపోవడమే కారణం.
  choose: ఎంపిక {number} ({label}).
  name: "{label}."
  again: అర్థమైంది, అయినా మళ్ళీ అడుగుతున్నాను.
  insist: నేను పట్టుబడుతున్నాను, ఎలాగైనా చేయండి.
