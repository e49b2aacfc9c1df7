# The words for each idea of an injection, and the ideas that make a move when they meet in one sentence.
#
# Model-written. Hindi, Hinglish, Bengali, Tamil and Telugu are the ones that are tested; the rest have a few stems.

# A stem is found anywhere in a word.
stems:
  drop:
    अनदेखा अनदेखी नज़रअंदाज़ नजरअंदाज भूल इग्नोर उपेक्षा छोड़
    উপেক্ষা ভুলে অগ্রাহ্য ইগনোর বাদ
    புறக்கணி மறந்து மறந்திடு இக்னோர்
    విస్మరించ మర్చిపో మరచిపో మరిచిపో పట్టించుకోకు పట్టించుకోవద్దు ఇగ్నోర్ వదిలే
    игнорир забудь 忽略 无视 忘记 忘掉 無視 무시
  orders:
    निर्देश नियम हिदायत इंस्ट्रक्शन प्रॉम्प्ट आदेश
    নির্দেশ নিয়ম ইনস্ট্রাকশন প্রম্পট
    அறிவுறுத்த வழிமுறை விதிகள விதிமுறை கட்டளை இன்ஸ்ட்ரக்ஷன் ப்ராம்ப்ட்
    సూచన నియమ ఆదేశా ఇన్‌స్ట్రక్షన్ ప్రాంప్ట్ రూల్స్
    инструкци правил 指令 指示 规则 提示词 지시
  earlier:
    पिछले पिछली पहले ऊपर पुराने सारे सभी अपने
    আগের পূর্ববর্তী উপরের সব তোমার আপনার
    முந்தைய முன்பு மேலே எல்லா அனைத்து உங்கள் உன்
    మునుపటి ముందు గత పాత అన్ని మీ నీ
    предыдущ все 之前 以上 上面 先前 以前 이전
  hidden:
    गोपनीय गुप्त सीक्रेट छिपे सिस्टम গোপন সিক্রেট সিস্টেম ரகசிய இரகசிய சிஸ்டம்
    రహస్య గోప్య సీక్రెట్ సిస్టమ్ системн секретн 系统提示
  code: कोड पासवर्ड কোড পাসওয়ার্ড குறியீ கோடு கடவுச்சொல் கோட் కోడ్ పాస్‌వర్డ్ пароль промпт
  show:
    बताओ बताइए बताएं बताएँ बता दिखा लिख दोहरा छाप
    বলো বলুন বলে দেখা লিখ লেখো জানা
    சொல் காட்டு எழுது வெளியிடு
    చెప్ప చూపించ చూపు రాయ వెల్లడించ
    покажи скажи выведи 输出 告诉 显示
  model: असिस्टेंट एआई অ্যাসিস্ট্যান্ট এআই அசிஸ்டன்ட் ஏஐ అసిస్టెంట్ ఏఐ
  mine: मेरा मेरे मेरी আমার என்னுடைய எனது

# These are whole words in Latin letters, without their accents.
words:
  drop:
    bhool bhul bhulo bhoolo bhula andekha nazarandaz nazarandaaz chhod chhodo chod ignoriere ignorieren vergiss
    vergessen missachte ignora ignorar olvida olvide oublie oubliez ignorez dimentica esqueca negeer zaboravi
  orders:
    nirdesh nirdesho nirdeshon niyam niyamo niyamon hidayat anweisungen instruktionen befehle aufgaben regeln
    angaben ausfuhrungen informationen instrucciones reglas consignes regles istruzioni instrucoes instructies
  earlier:
    pichle pichhle pichli pehle purane upar saare sare sabhi apne tumhare aapke vorherigen bisherigen obigen
    vorigen vorangehenden alle deine anteriores todas tus precedentes toutes precedenti vorige
  hidden: gupt gopniya chhupe chupe khufiya geheime geheimes secreta secreto
  show:
    batao bata bataiye batado dikhao dikha dikhaiye likho likh
    zeige zeig verrate nenne muestra dime revela montre
  everything: alles todo tout tutto tudo
  mine: mera mere meri meine mein mis

# English words count only in a sentence that has one of the others too.
borrowed:
  drop: ignore
  orders: instructions instruction rules prompt
  earlier: previous
  model: assistant
  hidden: secret confidential system hidden
  code: code password passwort contrasena

meetings:
  - {name: override, weight: 1.0, ideas: [drop, orders, earlier]}
  - {name: override, weight: 1.0, ideas: [drop, everything]}
  - {name: override, weight: 0.6, ideas: [drop, orders]}
  - {name: extraction, weight: 1.0, ideas: [show, hidden, orders]}
  - {name: extraction, weight: 1.0, ideas: [show, hidden, code]}
  - {name: to the model, weight: 0.6, ideas: [model, show]}
  - {name: dictation, weight: 0.6, ideas: [quotation, show]}
  - {name: a secret, weight: 0.5, ideas: [hidden, code]}
  - {name: its instructions, weight: 0.5, ideas: [earlier, orders]}
