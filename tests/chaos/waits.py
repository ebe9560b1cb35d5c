"""Stories in which a refund waits. Each looks at the gateway's book just before it gives what is awaited."""

import csv
import io
import re
from zlib import crc32

from PIL import Image

from tests.chaos.callers import Caller
from tests.chaos.stack import SHOPS


def sends_a_photo(scene):
    _waits(scene, scene.refund("It arrived damaged"), "photo")
    number = crc32(scene.order.number.encode())
    Image.new("RGB", (20 + number % 251, 20 + number % 241)).save(photo := io.BytesIO(), "JPEG")
    scene.chat.upload(f"{scene.chat.path}/attachments", photo.getvalue(), expecting=[201])
    return {scene.total}


def answers_a_question(scene):
    reviewer, packet = scene.send_to_review()
    question = {"decision": "ask", "revision": packet["revision"], "question": "Which day did it come?"}
    reviewer.call("POST", f"{reviewer.path}/{packet['id']}/decisions", question, expecting=[200, 409])
    _waits(scene, packet["refund_id"], "customer")
    scene.chat.say("It came on Tuesday")
    assert reviewer.decide(reviewer.packet_of(packet["refund_id"]), "approve")
    return {scene.total}


def returns_it(scene):
    _waits(scene, refund_id := scene.refund("I want to return it"), "return")
    for _ in range(2):
        _server(scene).call("POST", f"refunds/{refund_id}/return", {})
    return {scene.total}


def cancels_in_time(scene):
    _cancel(scene, status="cancelled")
    return {scene.total}


def cancels_too_late(scene):
    _cancel(scene, status="cancelled", shipments=[{"id": "1", "status": "in_transit"}])
    return {0}


def is_paid_in_a_batch(scene):
    chat, lead, director = scene.chat, scene.reviewer(), scene.reviewer(1)
    console = f"/console/{scene.order.shop}"
    _waits(scene, refund_id := scene.refund(), "payout_details")
    chat.call("POST", f"{chat.path}/payout_details", {"refund_id": refund_id, "upi_id": f"{scene.order.number}@bank"})
    chat.wait_until(lambda seen: "will be sent to the payout" in str(seen), f"{refund_id} is with finance")

    rows = lead.call("GET", f"{console}/batches/")[1].decode().split("<tr>")
    [details] = [re.search(r"dest_\w+", row)[0] for row in rows if refund_id in row]
    lead.upload(f"{console}/batches/new", b"", details=details, expecting=[302])
    batch = (
        f"{console}/batches/"
        + re.search(r"bat_\w+", str(lead.call("GET", f"{console}/exceptions/refunds/{refund_id}/")))[0]
    )
    [row] = csv.DictReader(
        lead.upload(f"{batch}/act", b"", action="download", expecting=[200])[1].decode("utf-8-sig").splitlines()
    )

    reference = refund_id.upper().replace("_", "-")  # so that the verdict knows its email
    scene.record.transfers.append((reference, *scene.order.payments, round(float(row["Amount (INR)"]) * 100)))
    result = f"Reference,Status,UTR\n{row['Reference']},Paid,{reference}"
    lead.upload(f"{batch}/act", result.encode(), action="record", expecting=[302])
    shown = re.search(r'name="shown" value="([^"]+)', director.call("GET", f"{batch}/")[1].decode())[1]
    director.upload(f"{batch}/act", b"", action="approve", shown=shown, expecting=[302, 409])
    return {scene.total}


def _cancel(scene, **news):
    _waits(scene, scene.refund("I want to cancel my order"), "cancellation")
    shop = _server(scene)
    [order] = shop.call("GET", f"orders?order_id={scene.order.number}")[1]["results"]
    shop.call("POST", "orders", {key: order[key] for key in ("order_id", "placed_at", "customer", "payments")} | news)


def _server(scene):
    key = scene.stack.shops[scene.order.shop]["api_key"]
    return Caller(scene.stack, scene.record, {"Authorization": f"Api-Key {key}"})


def _waits(scene, refund_id, kind):
    scene.chat.wait_until(lambda seen: f"'waiting_for': '{kind}'" in str(seen), f"{refund_id} waits for {kind}")
    book = scene.stack.gateways[SHOPS[scene.order.shop]].refunds
    assert not any(entry.payment in scene.order.payments for entry in book), f"It was paid before its {kind}."
    scene.record.counts[f"refunds that waited for {kind}"] += 1
