import io

import pytest
from PIL import ExifTags, Image

from refunds.models import Photo
from tests.people import error_code, expect
from tests.refunds.claims.support import TOTAL_PAISE, delivered, goods
from tests.waits.support import CONSOLE, attach, claim_in_chat, picture, state, text_of

TORN_VEST = ("It arrived damaged", "Vest", "1")


@pytest.fixture
def chat(desk, shop):
    desk.order(delivered(2))
    return shop.chat()


def test_a_torn_item_waits_for_its_photo_and_only_then_meets_the_gate(desk, chat):
    refund = claim_in_chat(chat, *TORN_VEST)
    assert (refund["status"], refund["waiting_for"], desk.paid) == ("waiting", "photo", [])
    assert chat.read()["messages"][-1]["asks_for"] == "photo"

    expect(attach(chat), 201)

    assert (desk.paid, state(refund)) == ([199_66], ("processed", ""))


def test_above_the_trust_the_reviewer_sees_the_photo(desk, chat, lead):
    claim_in_chat(chat, "It arrived damaged", "Kurta (M)")
    assert lead.approvals() == []

    photo_id = expect(attach(chat), 201)["id"]

    assert (desk.paid, desk.triggers) == ([], ["courtesy_total", "unproven"])
    assert f"photos/{photo_id}/" in lead.http.get(f"{CONSOLE}approvals/{lead.pending()['id']}/").content.decode()
    assert lead.http.get(f"{CONSOLE}photos/{photo_id}/")["Content-Type"] == "image/jpeg"


@pytest.mark.parametrize("words", ["I have no photo", "sorry i cant take a pic", "photo nahi hai", "No"])
def test_with_no_photo_it_goes_to_a_reviewer(desk, chat, words):
    claim_in_chat(chat, *TORN_VEST)

    assert "review" in chat.say(words)
    assert (desk.paid, desk.triggers) == ([], ["needs_photo"])


def test_someone_who_will_send_one_later_is_still_waited_for(chat):
    refund = claim_in_chat(chat, *TORN_VEST)

    chat.say("I don't have the photo now, will send it tomorrow")

    assert state(refund) == ("waiting", "photo")


def test_a_photo_sent_before_the_claim_is_not_asked_for_again(desk, chat):
    expect(attach(chat), 201)

    claim_in_chat(chat, *TORN_VEST)

    assert desk.paid == [199_66]


def test_a_refund_that_the_shop_raised_asks_in_the_customers_next_chat(desk, shop, mailoutbox):
    desk.order(delivered(2))
    refund = desk.refund("damaged", vests=1)
    assert f"/chat/nimbuspay/{refund['id']}" in mailoutbox[-1].body

    chat = shop.chat()

    assert "please add a photo" in chat.last_reply
    expect(attach(chat), 201)
    assert desk.paid == [199_66]


def test_one_that_was_sent_for_another_order_is_flagged(desk, shop, chat, lead):
    claim_in_chat(chat, *TORN_VEST)
    attach(chat)
    shop.post_order("L-2", TOTAL_PAISE, days_ago=9, email="ravi@example.com", **goods(delivered(2)))
    claim_in_chat(other := shop.chat("ravi@example.com"), *TORN_VEST, order="L-2")

    attach(other)

    assert shop.paid("L-2") == []
    assert "Sent before, for another order" in text_of(lead.http.get(f"{CONSOLE}approvals/{lead.pending()['id']}/"))


def test_a_refund_takes_five_and_a_resend_is_not_another(chat):
    refund = claim_in_chat(chat, *TORN_VEST)
    for colour in ("red", "red", "green", "blue", "black", "white"):
        expect(attach(chat, picture(colour)), 201)

    assert error_code(attach(chat, picture("pink")), 400) == "too_many_photos"
    assert Photo.objects.filter(refund=refund["id"]).count() == 5


@pytest.mark.parametrize(
    ("content", "status", "code"),
    [
        (lambda: b"%PDF-1.7", 400, "not_a_picture"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', 400, "not_a_picture"),
        (lambda: picture(format="GIF"), 400, "not_a_picture"),
        (lambda: picture()[:700], 400, "not_a_picture"),
        (lambda: picture() + bytes(15_000_000), 413, "photo_too_large"),
        (lambda: blank((8_000, 7_501)), 413, "photo_too_large"),
        (lambda: blank((10_000, 10_000)), 413, "photo_too_large"),
        (lambda: blank((14_000, 14_000)), 413, "photo_too_large"),
    ],
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_what_is_no_picture_or_too_large_is_refused_and_the_wait_goes_on(chat, content, status, code):
    refund = claim_in_chat(chat, *TORN_VEST)

    assert error_code(attach(chat, content()), status) == code
    assert (state(refund), Photo.objects.count()) == (("waiting", "photo"), 0)


def blank(size):
    Image.new("1", size).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_made_small_and_keeps_no_location(chat, format):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "PhoneCo"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (13.0, 4.0, 57.0)}
    sent = picture(size=(2400, 1800), format=format, exif=exif, comment="PhoneCo", xmp=b"PhoneCo")

    kept = chat.http.get(f"{chat.url}/attachments/{expect(attach(chat, sent), 201)['id']}").content

    shown = Image.open(io.BytesIO(kept))
    assert (shown.format, shown.size, dict(shown.getexif())) == ("JPEG", (1200, 1600), {})
    assert (b"PhoneCo" in sent, b"PhoneCo" in kept) == (True, False)


def test_a_photo_is_a_404_to_any_other_customer_or_tenant(chat, shop, acme):
    photo_id = expect(attach(chat), 201)["id"]

    for other in (shop.chat("ravi@example.com"), acme.chat()):
        for url in (chat.url, other.url):
            assert other.http.get(f"{url}/attachments/{photo_id}").status_code == 404
    for slug in ("acme", "nimbuspay"):
        assert acme.staff("finance_lead").http.get(f"/console/{slug}/photos/{photo_id}/").status_code == 404
