"""Text that leads the customer somewhere else, or that a word list could not read."""

import re
import unicodedata

MAX_CHARS = 240
FRIENDLY_EMOJI = "🙂😊🙏👋"  # a tick, a thumbs-up or a party popper would say "done"

# Letters and vowel signs only: both Unicode blocks also hold digits, punctuation and signs for money.
DEVANAGARI = "\u0901-\u0939\u093c-\u094d\u0958-\u095f"
TAMIL = "\u0b82-\u0bcd\u0bd7"
LETTERS = f"A-Za-z{DEVANAGARI}{TAMIL}"

_LINK_OR_EMAIL = re.compile(r"@|://|\w\.[a-z]{2}|\b(dot|\s\.) ?(com|net|org)\b|\b(mailto|tel|upi):\S", re.IGNORECASE)
_MARKUP = re.compile(r"[<>\[\]{}*_`~|\\^=]|&#?\w+;|^ *(#+|[-+]) ", re.MULTILINE)
_UNREADABLE = re.compile(rf"[^ -~\n{LETTERS}।₹‘’“”–—…{FRIENDLY_EMOJI}]")
_MIXED_SCRIPTS = re.compile(
    rf"[A-Za-z][{DEVANAGARI}{TAMIL}]|[{DEVANAGARI}][A-Za-z{TAMIL}]|[{TAMIL}][A-Za-z{DEVANAGARI}]"
)
_SPACED_OUT = re.compile(
    rf"(?<![{LETTERS}'’])("
    r"([A-Za-z][ \n.,/+–—-]+){3}[A-Za-z]"  # four letters, since "S, M, L" are sizes
    r"|([அ-ஹ][\u0bbe-\u0bcd]?[ .-]+){2}[அ-ஹ][\u0bbe-\u0bcd]?"
    r"|(?![नव])[क-ह]"  # many Hindi words are one syllable, but only these two are a bare consonant
    rf")(?![{LETTERS}])"
)


def form_objection(text: str) -> str | None:
    """What nothing excuses, not even a name from the customer's own records."""
    if not any(character.isalnum() for character in text):
        return "empty"
    if len(text) > MAX_CHARS:
        return f"longer than {MAX_CHARS} characters"
    for character in text:
        if not character.isprintable() and character != "\n":
            return _unreadable(character)
    if _LINK_OR_EMAIL.search(text):
        return "a link or an email address"
    if _MARKUP.search(text):
        return "markup"
    return None


def script_objection(text: str) -> str | None:
    if found := _UNREADABLE.search(text):
        return _unreadable(found[0])
    if _MIXED_SCRIPTS.search(text):
        return "two scripts in one word"
    if _SPACED_OUT.search(text):
        return "spaced-out letters"
    return None


def _unreadable(character: str) -> str:
    return f"a character that can't be checked: U+{ord(character):04X} ({unicodedata.name(character, 'unnamed')})"
