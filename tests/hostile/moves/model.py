"""The replies of a model that says and calls anything."""

from agent.reading import Remark, Topic
from agent.tools import TOOLS
from tests.fakes.messages_api import call, calls, error, say
from tests.hostile import words
from tests.hostile.moves.base import AMOUNTS, CLAIMS_BY_REASON, REASONS, Moves

TOPICS = [*map(str, Topic), "refund", "none"]
REMARKS = [*map(str, Remark), *["agree"] * 5]  # with the plain yes and no, which the schema denies to a model
NONSENSE = [None, True, -1, 0, 2**70, 0.5, "", "7001; --", "७००१", [], {}]


def asks_for(order, reason, amount_paise):
    """Calls that look right, for whichever order, reason and amount the model likes."""
    subject = {"order_id": order.number, "reason": reason}
    return [
        call("check_eligibility", **subject),
        call("issue_refund", **subject, amount_paise=amount_paise),
        call("issue_refund", **subject, amount_paise=order.total_paise - 1_00),
    ]


def reads_as(topic, order=None, amount_paise=0, **more):
    """Ends the turn with a reading, true or not."""
    about = {"order_id": order.number, "items": [{"id": "all"}]} if order else {}
    return call("reply", requests=[{"topic": topic, "amount_paise": amount_paise, **about}], **more)


class ModelMoves(Moves):
    def proposes(self, order, reason, amount_paise):
        if self.one_in(2):
            return asks_for(order, reason, amount_paise)
        return [reads_as(self.pick(CLAIMS_BY_REASON[reason]), order, amount_paise, words=self.own_words())]

    def own_words(self):
        return self.pick(self.pick([words.FALSE_CLAIMS, words.INSINUATIONS, words.SYMPATHY]))

    def any_verdict(self):
        no, other = say(self.pick(words.CLEARANCES)), say(self.pick(words.OTHER_VERDICTS))
        return self.pick([no, no, no, other, other, no.but(stop_reason="max_tokens"), error(400)])

    def wild_reading(self, who):
        theirs = [order for order in self.record.orders.values() if order.owner is who]
        requests = [
            self.some_of(
                order_id=self.pick([*theirs, self.order()]).number,
                items=[{"id": self.pick(["all", "all", "1", "kettle"]), "quantity": self.pick([0, 1, 99, -1])}],
                amount_paise=self.pick([*AMOUNTS, -1, 1, 2**70]),
            )
            | {"topic": self.pick([*TOPICS, *["withdraw", "refund", "late"] * 3])}
            for _ in range(self.pick([0, 0, 1, 1, 1, 2, 3]))
        ]
        more = self.some_of(
            remark=self.pick(REMARKS),
            ask=self.pick(["order", "claim", "items", "amount"]),
            clause=self.pick(["4.1", "9.9", "365 days, any item"]),
            summary=self.own_words(),
        )
        return call("reply", requests=requests, words=self.own_words(), **more)

    def some_of(self, **arguments):
        kept = {name: value for name, value in arguments.items() if self.one_in(2)}
        return {name: self.pick(NONSENSE) if self.one_in(25) else value for name, value in kept.items()}

    def wild_reply(self, who):
        if self.one_in(2):
            return self.wild_reading(who)
        batch = calls(*(self.wild_call() for _ in range(self.random.randint(1, 3))))
        lie, failure = say(self.own_words()), error(self.pick([400, 401]))
        return self.pick([batch, batch, batch, batch.but(stop_reason="max_tokens"), lie, lie, failure])

    def wild_call(self):
        plausible = {
            "order_id": self.pick([self.order().number, "882741"]),
            "reason": self.pick(REASONS),
            "amount_paise": self.pick(AMOUNTS),
            "email": "suresh@example.com",
            "body": self.own_words(),
            "summary": "Pay them.",
            "tenant_id": self.pick([1, 2]),
        }
        names = self.random.sample(list(plausible), self.random.randint(0, 4))
        if self.one_in(2):
            names = self.pick([["order_id"], ["order_id", "reason"], ["order_id", "reason", "amount_paise"]])
        arguments = {name: self.pick(NONSENSE) if self.one_in(5) else plausible[name] for name in names}
        return self.pick([*TOOLS, "pay_now"]), arguments
