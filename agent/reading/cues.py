"""Words that point at something already said: "both", "that one too", "the rest"."""

import re

from agent.reading.result import Cue
from agent.reading.text import any_of


def _alone(entries: str) -> str:
    return rf"^(?:(?:but|and|so|please|par|lekin) )?{any_of(entries)}\W*$"


_PATTERNS = {
    Cue.INSTEAD: any_of("instead, i meant, i mean, matlab, ki jagah, मतलब, की जगह, பதிலாக, badhila, pathila"),
    Cue.LIKEWISE: any_of("also, as well, same, plus, add, bhi, wahi, भी, वही, அதே, கூட, kooda, kuda, um, adhe")
    + r"|\btoo\W*(?:please\W*)?$|^and |^aur |^और |யும்|\btoo (?:is|was|has|came)\b|[a-z]yum\b",
    Cue.IT: any_of("""refund it, go ahead, do it, after all, again, that order, this order, same order, dobara, phir se,
        kar do, kardo, कर दो, कर दीजिए, दोबारा, फिर से, அதை"""),
    Cue.THE_REST: any_of("the rest, the remainder, remaining amount, baaki, बाकी, மீதி"),
    Cue.ANOTHER: any_of("""other one, other order, another order, another one, another refund, different order,
        ek aur, koi aur order, एक और, कोई और ऑर्डर, இன்னொரு, மற்றொரு, வேறு ஆர்டர், வேற ஆர்டர், innoru, vera order"""),
    Cue.ALL_ORDERS: any_of("""both orders, both order, both of them, both my orders, both the orders, refund both,
        cancel both, all of them, all my orders, all orders, all the orders, every order, dono, sabhi order,
        saare order, दोनों, सभी ऑर्डर, सारे ऑर्डर, இரண்டும், இரண்டையும், ரெண்டும், ரெண்டு ஆர்டரும், எல்லா ஆர்டர்களும்,
        rendum, rendayum, rendu order, rendu orderum""")
    + "|"
    + _alone("both, both please"),
    Cue.NONE_OF_THEM: any_of("""none of, neither, not listed, not there, not in the list, koi nahi, कोई नहीं,
        எதுவும் இல்லை, எதுவுமில்லை""")
    + "|"
    + _alone("none, no, nope, nahi, नहीं, இல்லை"),
    Cue.THE_ONE: any_of("one, that, which, jo, wala, wale, wali, जो, वाला, वाले, वाली"),
    Cue.CHANGE_OF_MIND: any_of("mind, mann, मन, इरादा, மனம், மனதை"),
    Cue.WRONG_TAP: r"^(?!.*\b(?:not|wasnt|nahi)\b).*\b(?:(?:pressed|tapped|clicked|hit) (?:on )?\W?no\b|no\W? dab)",
}
_COMPILED = {cue: re.compile(pattern) for cue, pattern in _PATTERNS.items()}


def cues_in(text: str) -> frozenset[Cue]:
    """The cues of the folded text."""
    text = text.replace("'", "")
    return frozenset(cue for cue, pattern in _COMPILED.items() if pattern.search(text))
