"""What a model may say in Hindi and Hinglish: one grammar, in either script or a mix. Model-written."""

from agent.output_check.phrasebook import Phrasebook

_SLOTS = {
    "your": "aapka | aapke | aapki | apna | apne | apni",
    "order": """ORDER [wala | wale] | [<your> | is | us | yeh] [AMOUNT (wala | wale)] order [number | id]
        [ORDER]""",
    "which": "(kis | kaun (sa | se) | kaunsa | kaunse) order",
    "problem": """[is | <your> | aapko] [(<order> | delivery) mein] [hui] (deri | delay | pareshani
        | asuvidha | samasya | dikkat | problem | issue | late delivery | double (charge | payment))""",
    "late": """<order> (der se (aaya | pahuncha | mila) | late (aaya | hua | tha | ho gaya) | kharab (tha
        | nikla))""",
    "about": "ke (baare mein | liye) | ka | ki | par | mein",
    "topic": "<order> | refund [request | policy] | <problem> | kisi aur cheez",
    "want": "chahte hain | chahti hain | chahenge | chahengi",
    "can_i": "(sakta | sakti) hoon | sakte hain",
    "tell": """bataiye | batayein | bata dijiye | (bata sakte hain | batayenge) | share (karein | kar sakte
        hain)""",
    "detail": """<order> | [refund ka] (kaaran | reason) | kya (hua | <problem> (hai | hui))
        | (<problem> | <order>) ke baare mein [thoda] [aur] | thoda aur""",
    "share": "(poora | poori | aanshik | partial | full) [refund | rashi | amount | AMOUNT] | kuch hissa",
    "in_time": """[order [karne | ki tareekh] (ke | se)] DAYS (ke (andar | bheetar) | tak | mein)""",
    "double": """(double (charge | payment) | do baar (charge | payment)) (ke liye | hone par | ke mamle
        mein)""",
    "ask": """(maang | request kar | claim kar | (ka anurodh | ki request | ke liye (anurodh | request))
        kar) sakte hain | (maanga | (request | claim | ka anurodh) kiya) ja sakta hai | ki request ki ja
        sakti hai""",
}

_ANYWHERE = """
    aur | ya | lekin | kripya | please | ji
    (namaste | namaskar | hello) | [aapka] [bahut] (dhanyavaad | shukriya) | aapka swagat hai | koi baat nahi
    (sampark karne | batane | jaankari | intezaar karne | <your> dhairya) ke liye (dhanyavaad | shukriya
        | thanks)
    aapka din (shubh | accha) (ho | rahe) | [<your>] madad karke khushi hui
    [mujhe | humein] [<problem> ke liye | yeh sunkar] [mujhe | humein] [bahut] (khed | afsos | dukh) (hai
        | hua) [ki <late>]
    [<problem> ke liye] ([main] (maafi | kshama) (chahta | chahti) hoon | (maaf | kshama) (kijiye | karein)
        | sorry)
    main [<problem>] (samajh <can_i> | (samajhta | samajhti) hoon | samajh (gaya | gayi))
    [zaroor] main [<your>] [<topic> (mein | ke liye | se jude sawalon mein)] [<your>] madad
        (kar <can_i> | (karta | karti) hoon | ke liye yahan hoon)
    [agar] [aapko] [aur] (kuch | koi) [aur] [madad] chahiye [ho] toh <tell>
    [mujhe] [<detail>] <tell> | [mujhe] <tell> ki <detail>
"""

_IN_QUESTIONS = """
    kya | ki | <order> | <problem> [ki wajah se] | kuch aur | koi aur (kaaran | wajah) | <tell>
    [aaj] [main] [aaj] [<your>] [aur] [kya | kaise | kis tarah | koi | kuch | kisi aur cheez mein] [<your>]
        madad (kar <can_i> | karoon | chahiye)
    aapko [<topic> mein] [aur] [koi | kuch] madad chahiye | aap kaise hain
    aap (<which> | <order>) (ki | ke baare mein) (baat kar | pooch) (rahe | rahi) hain
    [yeh] (<which> | <order>) [ke baare mein] (hai | tha) | [aap] [<detail>] <tell>
    [aap | aapko] [(<which> | <order>) <about>] [kitna | kitne (ka | paise) | kitni rashi [ka] | kyun
        | <share>] (refund | wapas | <share>) [kyun] (chahiye | <want>) [[<share>] ya <share>]
    [<order> (mein | ke saath)] kya (hua | (<problem> | gadbad) (hai | hui | thi | aayi)) [hai | tha | thi]
    <which> mein <problem> (hai | hui | thi | aayi) | [kaun sa | kaunsa] <late> [tha]
    <detail> kya (hai | tha) | [aapse] do baar (charge | payment) (hua | kiya gaya) [hai | tha]
    aap (kisi (vyakti | insaan) | [hamari] [support] team) se baat karna <want>
"""

_WITH_CITATION = """
    [[refund] policy (ke | ki)] CLAUSE [ke (anusaar | mutabik | tahat | hisaab se)]
    [<double>] [aap] (<in_time> refund | refund <in_time>) <ask>
    refund (ka anurodh | [ki] request) <in_time> (kiya ja sakta hai | ki ja sakti hai | kar sakte hain)
    [<double>] refund (ki samay seema | ki avadhi | window) [order (ke | se)] DAYS [ki] hai
    <double> DAYS ka samay (hai | milta hai) | [ismein] (aakhri | antim) din [bhi] shaamil hai
    refund [hamesha] (original | mool | usi) (payment method | bhugtan (vidhi | madhyam)) (mein | par) [hi]
        [wapas] (jaata | aata | bheja jaata) hai
    refund (aane | pahunchne) mein [aam taur par] WORKDAYS lagte hain
    AMOUNT se (zyada | adhik | upar) ke refund (ki [finance team] samiksha (hoti | karti) hai
        | finance team review karti hai | ke liye [finance team (ka | ki)] (approval | manzoori) zaroori hai)
"""

# A word as the phrases above spell it, then the other ways to write it.
_SPELLINGS = """
    aaj आज; aakhri आखिरी; aam आम; aane आने; aanshik आंशिक; aap आप; aapka आपका apka; aapke आपके apke;
    aapki आपकी apki; aapko आपको apko; aapse आपसे; aata आता; aaya आया; aayi आई; accha अच्छा achha;
    adhik अधिक; afsos अफसोस; andar अंदर; antim अंतिम; anurodh अनुरोध; anusaar अनुसार anusar; apna अपना;
    apne अपने; apni अपनी; asuvidha असुविधा; agar अगर; aur और; avadhi अवधि; baar बार; baare बारे bare;
    baat बात; bahut बहुत; bata बता; bataiye बताइए बताइये bataiyega; batane बताने;
    batayein बताएं बतायें bataye batayen bataein; batayenge बताएंगे; bheetar भीतर; bheja भेजा; bhi भी;
    bhugtan भुगतान; chahenge चाहेंगे; chahengi चाहेंगी; chahiye चाहिए; chahta चाहता; chahte चाहते;
    chahti चाहती; charge चार्ज शुल्क; cheez चीज; delivery डिलीवरी; der देर; deri देरी; dhairya धैर्य;
    dhanyavaad धन्यवाद dhanyavad dhanyawad dhanyawaad; dijiye दीजिए; dikkat दिक्कत; din दिन; do दो;
    double डबल दोहरे; dukh दुख; finance फाइनेंस वित्त; gadbad गड़बड़; gaya गया; gayi गई; hai है; hain हैं;
    hamari हमारी; hamesha हमेशा; hello हैलो; hi ही; hisaab हिसाब hisab; hissa हिस्सा; ho हो; hone होने;
    hoon हूं hu hun; hoti होती; hua हुआ; hui हुई; humein हमें hamein hume; id आईडी; insaan इंसान;
    intezaar इंतजार; is इस iss; ismein इसमें isme; ja जा; jaankari जानकारी jankari; jaata जाता jata; ji जी;
    jude जुड़े; ka का; kaaran कारण karan; kaise कैसे; kar कर; karein करें kare karen; karke करके;
    karna करना; karne करने; karoon करूं karu karun; karta करता; karti करती; kaun कौन; ke के; kharab खराब;
    khed खेद; khushi खुशी; ki की कि; kijiye कीजिए; kis किस; kisi किसी; kitna कितना; kitne कितने;
    kitni कितनी; kiya किया; koi कोई; kripya कृपया kripaya; kshama क्षमा; kuch कुछ; kya क्या;
    kyun क्यों kyon kyu; lagte लगते; late लेट; lekin लेकिन; liye लिए; maaf माफ; maafi माफी mafi;
    maang मांग mang; maanga मांगा manga; madad मदद सहायता help sahayata; madhyam माध्यम; main मैं mai;
    mamle मामले; manzoori मंजूरी; mein में me; mila मिला; milta मिलता; mool मूल; mujhe मुझे;
    mutabik मुताबिक mutabiq; nahi नहीं nahin; namaskar नमस्कार; namaste नमस्ते; nikla निकला;
    number नंबर संख्या; order ऑर्डर आर्डर; pahuncha पहुंचा; pahunchne पहुंचने; paise पैसे; par पर pe;
    pareshani परेशानी; payment पेमेंट भुगतान; policy पॉलिसी नीति; pooch पूछ puch; poora पूरा pura;
    poori पूरी puri; rahe रहे; rahi रही; rashi राशि रकम; refund रिफंड; sa सा; saath साथ; sakta सकता;
    sakte सकते; sakti सकती; samajh समझ; samajhta समझता; samajhti समझती; samasya समस्या; samay समय;
    samiksha समीक्षा; sampark संपर्क; sawalon सवालों; se से; seema सीमा; shaamil शामिल shamil; shubh शुभ;
    shukriya शुक्रिया; sunkar सुनकर; swagat स्वागत; tahat तहत; tak तक; tarah तरह; tareekh तारीख; taur तौर;
    team टीम; tha था; thi थी; thoda थोड़ा; toh तो to; upar ऊपर; us उस; usi उसी; vidhi विधि; vyakti व्यक्ति;
    wajah वजह; wala वाला; wale वाले; wapas वापस vapas; ya या; yahan यहां; yeh यह ye; zaroor जरूर jarur;
    zaroori जरूरी; zyada ज्यादा jyada
"""

HINDI = Phrasebook(
    _ANYWHERE,
    _IN_QUESTIONS,
    _WITH_CITATION,
    _SLOTS,
    spellings=dict(entry.split(maxsplit=1) for entry in _SPELLINGS.split(";")),
)
