"""Public ids say what they name (`rf_…`, `cus_…`) and can't be guessed or counted."""

import secrets

from django.utils.deconstruct import deconstructible

_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # nothing that is misread over the phone


@deconstructible
class NewId:
    def __init__(self, prefix: str, length: int = 14) -> None:
        self.prefix = prefix
        self.length = length

    def __call__(self) -> str:
        base = len(_ALPHABET)
        number = secrets.randbelow(base**self.length)  # one draw, since each is a system call
        return f"{self.prefix}_{''.join(_ALPHABET[number // base**place % base] for place in range(self.length))}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, NewId) and vars(self) == vars(other)
