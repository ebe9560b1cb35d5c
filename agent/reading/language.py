"""Which language to answer in: the script tells Hindi and Tamil, and small words tell Hinglish."""

from collections.abc import Sequence

from agent.reading.result import Language
from agent.reading.text import vocabulary

# Words spelled alike in both languages ("me", "the", "do", "to", "main") are in neither list.
_HINGLISH = vocabulary("""
    aa aadha aaega aaj aap aapka aapke aapki aapne aata aaya aaye aayega aayegi aayenge aayi ab abhi accha
    acha achha adha agar alag apna apne apni aur aya aye ayega ayi baad baar baare baat badal bahut batao
    bataiye bataye bekar bhai bhaiya bhej bheja bhejo bhi bilkul bohot bola chahie chahiye chahta chahti
    chaiye chahye cheez de dedo dena der deri dhanyavad dhanyawad dijiye din diya diye dobara doosra dusra
    dusre ek faisla galat galti gaya gaye gayi gya gye haan hafte hai hain han hazaar hazar ho hoga hogi
    hoon hota hu hua hue hui hun insaan iska isliye ji jaldi jayega ka kaha kahan kaise kal kam kab kar
    karao kardo kare karein karen karna karni karo karu karwao kat kata kate ke kharab ki kijiye kisi kitna
    kitne kiya ko koi kr krdo kripya kro kuch kya kyon kyu kyun kyunki lagega lauta lautao lekin liya liye
    madad maine mat mein mera mere meri mil mila mile milega milenge milta mujhe mujhko muje nahi nahin
    namaskar namaste nhi nikla niyam paas paisa paise pasand pehla pehle pichla pichhla poora poore pura
    raha rahe rahi rehne rha rupaye rupay saara saare sab sahi sakta sakte sakti saman samaan sau se shukriya
    sirf tak teesra tha theek thi thik toota tuta vapas vapis wala wale wali wapas wapis wapsi woh ye yeh
""")
_ENGLISH = vocabulary("""
    a about all am an and any are arrived at back be because been but by came can cant charged could damaged
    did didnt does dont for from get give got had has have how i if im is it its just like many money much
    my need no not of on one or please should someone speak still talk thank that there this twice want was
    were what whats when where which who why will with would you your
""")
# Tamil in Latin letters is read, but says nothing of whether the customer reads Tamil script.
_ROMAN_TAMIL = vocabulary("""
    aachu aagiduchu enakku enga enna eppo illa illai innum kidaikkum kudunga panam panna pannunga pesanum
    thirumba thiruppi thanga vandhuchu varala varum venam vendam vendum venum
""")


def language_of(words: Sequence[str]) -> tuple[Language, bool]:
    """The language, and whether the message says enough to be sure of it."""
    hindi = sum("\u0900" <= word[0] <= "\u097f" for word in words)
    tamil = sum("\u0b80" <= word[0] <= "\u0bff" for word in words)
    hinglish = sum(word in _HINGLISH for word in words)
    english = sum(word in _ENGLISH for word in words)

    if (hindi or tamil) and max(hindi, tamil) * 2 >= english:
        return ("ta" if tamil > hindi else "hi"), True
    if hinglish > english or (hinglish >= 2 and hinglish * 2 >= english):
        return "hi-latn", hinglish >= 2
    is_a_sentence = english >= 1 and sum(word.isalpha() for word in words) >= 3
    return "en", is_a_sentence and _ROMAN_TAMIL.isdisjoint(words)
