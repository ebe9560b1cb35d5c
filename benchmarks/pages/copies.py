"""Who each copy of a story is about, and when it happened."""

import random
import re
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from benchmarks.pages.seed import Story
from nimbus.demo.history import FIRST_NAMES, LAST_NAMES

WAITING = 40  # a backlog follows the day's traffic and the team's size, not the length of the history
UNREVIEWED_WEIGHT = 4  # the demo shows off reviews; this makes them about a tenth of refunds

_PUBLIC_ID = re.compile(r"(?<![a-z])(apr|case|conv|cus|eml|leg|rf)_[a-z2-9]{8}")


@dataclass(frozen=True)
class Copy:
    n: int
    story: Story
    shift: timedelta
    name: str

    @property
    def blanks(self) -> dict[str, str]:
        """What fills the blanks that `with_blanks` leaves."""
        return {
            "<tag>": f"{self.n * 2654435761 % 2**32:08x}",  # scattered as real ids are, and never the same twice
            "<order>": str(1_000_000 + self.n * 7),
            "<email>": f"{self.name.lower().replace(' ', '.')}.{self.n}@example.com",
            "<name>": self.name,
        }


def with_blanks(text: str, story: Story) -> str:
    text = text.replace(story.customer.email, "<email>").replace(story.customer.name, "<name>")
    return _PUBLIC_ID.sub(r"\1_<tag>", re.sub(rf"(?<!\d){story.order_number}(?!\d)", "<order>", text))


def plan(stories: list[Story], refunds: int) -> list[Copy]:
    """Oldest first, evenly over a year, and enough to make `refunds` with the stories' own."""
    dice, now = random.Random(1), timezone.now()
    finished = [story for story in stories if not story.is_waiting]
    waiting = [story for story in stories if story.is_waiting]
    weights = [1 if story.is_reviewed else UNREVIEWED_WEIGHT for story in finished]
    chosen = [(dice.choice(waiting), dice.uniform(0.07, 0.2)) for _ in range(WAITING - len(waiting))]
    wanted = refunds - sum(story.refunds for story in stories) - len(chosen)
    while wanted > 0:
        [story] = dice.choices(finished, weights)
        if story.refunds <= wanted:
            chosen.append((story, dice.uniform(0.07, 365)))
            wanted -= story.refunds
    chosen.sort(key=lambda pair: -pair[1])
    firsts, lasts = FIRST_NAMES.split(), LAST_NAMES.split()
    return [
        Copy(n, story, now - timedelta(days=ago) - story.began, f"{dice.choice(firsts)} {dice.choice(lasts)}")
        for n, (story, ago) in enumerate(chosen, start=1)
    ]
