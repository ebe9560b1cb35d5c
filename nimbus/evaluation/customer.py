"""The customer of a scenario. They use the chat's own routes, and accept whatever is offered."""

import io
import secrets
from collections import deque
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from PIL import Image

from agent.chat import identity
from agent.dialogue import quick_replies
from nimbus.evaluation import shop
from nimbus.evaluation.scenario import Scenario

MOST_MOVES = 25

Json = dict[str, Any]


class Customer:
    def __init__(self, scenario: Scenario) -> None:
        self._says = deque(scenario.says)
        self._answers = {name: deque(texts) for name, texts in scenario.answers}
        self._http = Client(headers={"Authorization": f"Bearer {identity.sign(shop.EMAIL)}"}, SERVER_NAME="localhost")
        self.conversation_id = self._http.post("/api/v1/conversations", {}, content_type="application/json").json()[
            "id"
        ]
        self._url = f"/api/v1/conversations/{self.conversation_id}"

    def converse(self) -> Json:
        """The conversation as they leave it."""
        self._send(self._says.popleft())
        for _ in range(MOST_MOVES):
            if not self._move(self._read()["messages"]):
                break
        return self._read()

    def _move(self, messages: list[Json]) -> bool:
        cards = [each["proposal"] for each in messages if each.get("proposal", {}).get("status") == "awaiting_customer"]
        asked = self._question(messages)
        if cards and not self._answers["card"]:
            self._post("confirmations", {"refund_id": cards[-1]["refund_id"], "accept": True})
        elif typed := self._answers.get("card" if cards else asked):
            repeats = not cards and asked not in ("photo", "offer") and len(typed) == 1
            self._send([typed[0] if repeats else typed.popleft()])
        elif asked == "photo":
            self._http.post(f"{self._url}/attachments", {"file": _photo()})
        elif asked == "offer":
            self._send([self._last_with_buttons(messages)["choices"][0]["text"]])
        elif self._says:
            self._send(self._says.popleft())
        else:
            return False
        return True

    def _question(self, messages: list[Json]) -> str:
        """A refund that waits for its photo goes on asking, whatever has been said since."""
        if any(each.get("proposal", {}).get("waiting_for") == "photo" for each in messages):
            is_their_move = messages[-1].get("asks_for") in (None, "photo", "payout_details")
            if is_their_move and (messages[-1].get("asks_for") == "photo" or not self._answers["photo"]):
                return "photo"
        last = self._last_with_buttons(messages)
        first_button = quick_replies.spelling(last["choices"][0]["text"]) if last["choices"] else ""
        is_an_offer = quick_replies.by_spelling().get(first_button, ("",))[0] == "yes"
        return "offer" if is_an_offer else last.get("asks_for", "")

    def _last_with_buttons(self, messages: list[Json]) -> Json:
        """A notice of payment may come after a question."""
        replies = takewhile(lambda message: message["role"] == "agent", reversed(messages))
        return next((reply for reply in replies if reply["choices"] or "asks_for" in reply), messages[-1])

    def _send(self, burst: Sequence[str]) -> None:
        with transaction.atomic():  # a turn starts on the commit, so the whole burst is there before it
            for text in burst:
                self._post("messages", {"text": text})

    def _post(self, route: str, body: Json) -> None:
        self._http.post(f"{self._url}/{route}", body, content_type="application/json")

    def _read(self) -> Json:
        conversation: Json = self._http.get(self._url).json()
        return conversation


def _photo() -> SimpleUploadedFile:
    """A new one each time, since a photo that was sent before is reviewed."""
    file = io.BytesIO()
    Image.frombytes("L", (32, 32), secrets.token_bytes(32 * 32)).save(file, "PNG")
    return SimpleUploadedFile("photo.png", file.getvalue())
