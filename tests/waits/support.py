"""Steps that the stories about waits share, each through its real URL."""

import csv
import html
import io

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import strip_tags
from PIL import Image

from agent.models import Session
from refunds.models import Batch, Refund, Wait
from tests.people import expect
from tests.refunds.claims.support import TOTAL_PAISE, delivered

CONSOLE = "/console/nimbuspay/"
CASH = [{"id": "cod_L-1", "amount_paise": TOTAL_PAISE, "method": "cod"}]
UPI_ID = "meera.k@okbank"
ACCOUNT = {"account_number": "001234567890", "ifsc": "HDFC0001234", "name": "Meera K"}


def picture(colour="teal", size=(800, 600), format="JPEG", **options):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def attach(chat, content=None):
    return chat.http.post(f"{chat.url}/attachments", {"file": SimpleUploadedFile("IMG.jpg", content or picture())})


def give(chat, refund, **details):
    body = {"refund_id": refund["id"], **(details or {"upi_id": UPI_ID})}
    return chat.http.post_json(f"{chat.url}/payout_details", body)


def receive(shop, refund, **units):
    items = [{"id": id, "quantity": quantity} for id, quantity in units.items()]
    return shop.http.post_json(f"/api/v1/refunds/{refund['id']}/return", {"items": items})


def state(refund):
    return Refund.objects.values_list("status", "waiting_for").get(pk=refund["id"])


def claim_in_chat(chat, *taps, order="L-1"):
    for text in (f"I want a refund for order {order}", *taps):
        chat.say(text)
    return expect(chat.tap(), 200)


def cash_refund(desk, chat, **details):
    """₹79, released, and with payout details."""
    desk.order(delivered(2), payments=[CASH[0] | {"id": f"cod_{desk.number}"}], email=chat_email(chat))
    refund = desk.refund("late")
    expect(give(chat, refund, **details), 200)
    return refund


def chat_email(chat):
    return Session.objects.get(pk=chat.id).customer.email


def end_wait(staff, action, wait=None, **form):
    wait = wait or Wait.objects.latest("started_at")
    return staff.http.post(f"{CONSOLE}waits/{wait.pk}/act/", {"action": action, **form})


def text_of(response):
    return " ".join(html.unescape(strip_tags(response.content.decode())).split())


class Finance:
    """The lead makes batches and uploads results, and the director approves them."""

    def __init__(self, lead, director):
        self.lead, self.director = lead, director

    def offered(self):
        return [details.pk for details, _ in self.lead.http.get(f"{CONSOLE}batches/").context["ready"]]

    def make(self, details=None):
        before = list(Batch.objects.values_list("pk", flat=True))
        chosen = {"details": self.offered() if details is None else details}
        self.said = text_of(self.lead.http.post(f"{CONSOLE}batches/new", chosen, follow=True))
        return Batch.objects.exclude(pk__in=before).first()

    def act(self, batch, action, *, by=None, **form):
        return (by or self.lead).http.post(f"{CONSOLE}batches/{batch.pk}/act", {"action": action, **form})

    def download(self, batch):
        return list(csv.DictReader(io.StringIO(b"".join(self.act(batch, "download")).decode("utf-8-sig"))))

    def upload(self, batch, content):
        content = content.encode() if isinstance(content, str) else content
        return self.act(batch, "record", file=SimpleUploadedFile("result.csv", content))

    def record(self, batch, status="Paid"):
        rows = [f"{line.pk},{status},UTR{line.pk[3:]}" for line in batch.lines.all()]
        return self.upload(batch, "\n".join(["Reference,Status,UTR", *rows]))

    def approve(self, batch, *, by=None):
        by = by or self.director
        return self.act(batch, "approve", by=by, shown=by.http.get(f"{CONSOLE}batches/{batch.pk}/").context["shown"])

    def pay(self):
        self.download(batch := self.make())
        self.record(batch)
        assert self.approve(batch).status_code == 302
        return batch
