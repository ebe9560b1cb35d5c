"""Text that can't be checked, or that leads the customer somewhere else."""

import re
import unicodedata

MAX_CHARS = 900
FRIENDLY_EMOJI = "🙂😊🙏👋"  # a tick, a thumbs-up or a party popper would say "done"

_UNREADABLE = re.compile(rf"[^ -~\n\u00a0\u0900-\u097f\u0b80-\u0bff₹§‘’“”–—•{FRIENDLY_EMOJI}]")
_LINK_OR_EMAIL = re.compile(r"@|://|\]\(|\w\.[a-z]{2}", re.IGNORECASE)


def objection(text: str) -> str | None:
    if not any(character.isalnum() for character in text):
        return "empty"
    if len(text) > MAX_CHARS:
        return f"longer than {MAX_CHARS} characters"
    if found := _UNREADABLE.search(text.replace("\r\n", "\n")):
        name = unicodedata.name(found[0], "unnamed")
        return f"a character that can't be checked: U+{ord(found[0]):04X} ({name})"
    if _LINK_OR_EMAIL.search(text):
        return "a link or an email address"
    return None
