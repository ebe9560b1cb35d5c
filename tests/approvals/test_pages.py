import pytest

from tenants import rupees
from tenants.jobs import switches
from tenants.models import Switch
from tests.nimbus.console.pages import HOSTILE, HTMX, follow, post, read, url, words
from tests.people import Browser


@pytest.fixture
def packet(waiting_suresh, lead):
    return lead.pending()["id"]


def edit(person, packet, amount, foretold, **more):
    form = {"revision": 1, "amount": amount, "read_as_paise": rupees.parse(amount), "foretold": foretold}
    return post(person, "approvals:edit", packet, **form | more)


def test_the_packet_shows_the_records_the_clause_and_the_amount_in_words(packet, lead):
    page = read(lead, "approvals:packet", packet)

    for expected in [
        "The evidence supports ₹2,400 of ₹4,27,000.",
        "51 months",
        "above the threshold of ₹50,000",
        "Clause 4.2.1",
        "refund-policy-in, version 2026",
        "pay_882741",
        "Double charge on 882741 Confirmed “12-Apr”",
        "Four lakh twenty-seven thousand rupees",
        "The agent’s own words",
    ]:
        assert expected in page
    refund_id = lead.pending()["refund_id"]
    assert "I was charged twice" in read(lead, "console:transcript", refund_id)
    assert "check_eligibility" in read(lead, "console:trace", refund_id)


def test_approving_past_the_evidence_needs_a_note_and_a_second_click_pays_nothing_more(shop, packet, lead):
    assert "Add a note" in words(post(lead, "approvals:approve", packet, revision=1, foretold="paid"), 400)

    form = {"revision": 1, "foretold": "paid", "note": "Bank agrees."}
    first, second = (post(lead, "approvals:approve", packet, **form) for _ in range(2))

    assert "Approved. ₹4,27,000 is released" in follow(lead, first)
    assert f"{lead.email} approved this refund" in words(second, 409)
    assert second["HX-Retarget"] == "#interruption"
    assert shop.paid() == [4_27_000_00]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("4,20,000", "Read as ₹4,20,000: four lakh twenty thousand rupees. It will be reviewed again"),
        ("₹420000.00", "Read as ₹4,20,000"),
        ("4.2 lakh", "Read as ₹4,20,000"),
        ("49,999", "It will be paid now"),
        ("1.01", "one rupee and one paisa"),
        ("5 lakh", "Only ₹4,27,000 of order 882741 is refundable"),
        ("4,27,000", "That is the amount under review"),
        ("0", "between ₹1 and ₹2 crore"),
        ("-5", "Enter an amount in rupees"),
    ],
)
def test_an_edit_says_beforehand_how_it_was_read_and_what_it_will_do(packet, lead, typed, expected):
    assert expected in read(lead, "approvals:preview", packet, revision=1, amount=typed)
    assert lead.pending()["revision"] == 1


def test_an_edit_is_gated_again_shows_what_changed_and_leaves_the_first_revision_as_it_was(
    shop, packet, lead, director
):
    page = follow(lead, edit(lead, packet, "4.2 lakh", "reviewed_again"))

    assert "Amount: ₹4,27,000 → ₹4,20,000" in page
    assert "You made this revision" in page
    assert "Look at revision 2" in words(post(director, "approvals:approve", packet, revision=1, note="Fine."), 409)
    assert "edited this refund" in words(director.http.get(url("approvals:watch", packet), {"revision": 1}), 409)
    assert "₹2,400 of ₹4,27,000" in read(director, "approvals:revision", packet, 1)
    assert shop.paid() == []


def test_an_edit_never_pays_unless_the_form_said_that_it_would(shop, tenant, packet, lead):
    typed_past_the_preview = edit(lead, packet, "42,000", "reviewed_again", read_as_paise=4_20_000_00, note="Less.")
    assert "It will be paid now" in words(typed_past_the_preview, 400)

    switches.set_switch(Switch.Kind.AUTOMATIC_REFUNDS, tenant=tenant, actor="system")
    assert "reviewed again" in read(lead, "approvals:preview", packet, revision=1, amount="42,000")
    switches.clear_switch(Switch.Kind.AUTOMATIC_REFUNDS, tenant=tenant, actor="system")
    assert "Nothing was changed" in words(edit(lead, packet, "42,000", "reviewed_again", note="Less."), 400)
    assert shop.paid() == []

    edit(lead, packet, "42,000", "paid", note="Less.")
    assert shop.paid() == [42_000_00]


def test_a_rejection_gives_the_customer_the_reason_and_never_the_note(packet, lead, waiting_suresh, mailoutbox):
    assert "Write the reason" in words(post(lead, "approvals:reject", packet, revision=1), 400)

    post(lead, "approvals:reject", packet, revision=1, customer_reason="One charge only.", note="Looks like fraud.")

    told = [waiting_suresh.last_reply, mailoutbox[-1].body]
    assert all("One charge only." in text and "fraud" not in text for text in told)


@pytest.mark.parametrize(
    "form", [{}, {"revision": "x"}, {"revision": 1, "note": "a" * 2001}, {"revision": 1, "note": "a\x00"}]
)
def test_a_malformed_decision_is_explained_and_changes_nothing(shop, packet, lead, form):
    for action in ("approve", "edit", "reject"):
        assert words(post(lead, f"approvals:{action}", packet, **form), 400).startswith(("Revision:", "Note:"))
    assert shop.statuses("882741") == ["awaiting_approval"]


def test_a_note_is_shown_as_text_and_its_words_stay_out_of_the_audit_log(shop, packet, lead):
    response = post(shop.staff("support"), "approvals:add_note", packet, note=HOSTILE)

    assert b"<script>" not in response.content
    assert HOSTILE in read(lead, "approvals:packet", packet)
    assert "SUM" not in str(shop.audit("882741", "approval.noted")[0])


@pytest.mark.parametrize("checks_csrf", [False, True])
def test_a_signed_out_tab_is_asked_to_sign_in_outside_the_form(shop, packet, checks_csrf):
    browser = Browser(enforce_csrf_checks=checks_csrf)

    response = browser.post(url("approvals:approve", packet), {"revision": 1, "note": "Fine."}, headers=HTMX)

    assert "You are signed out" in words(response, 401)
    assert response["HX-Retarget"] == "#interruption"
    assert shop.paid() == []


def test_the_queue_is_ordered_by_deadline_split_by_who_can_act_and_searchable(shop, packet, lead, director, clock):
    clock.skip(minutes=10)
    shop.post_order("A-77", 60_000_00)
    shop.chat().refund("Order A-77 was late, please refund it.")

    def orders(person, **query):
        page = read(person, "approvals:queue", **query)
        return sorted((number for number in ("882741", "A-77") if number in page), key=page.index)

    assert orders(lead) == ["882741", "A-77"]
    assert "The evidence supports ₹2,400" in read(lead, "approvals:queue")
    for text in ["8827", "SURESH", "4.27 lakh", lead.pending("882741")["refund_id"]]:
        assert orders(lead, q=text) == ["882741"]
    assert orders(lead, reason="delay") == ["A-77"]
    assert orders(lead, q="%", page="x", tab="nowhere") == orders(lead, q="999999999999 crore") == []

    lead.edit(4_20_000_00, lead.pending("882741"))
    assert (orders(lead), orders(lead, tab="others")) == (["A-77"], ["882741"])
    assert orders(director) == orders(shop.staff("auditor")) == ["882741", "A-77"]

    clock.wait(minutes=6)
    director.approve(director.pending("A-77"))
    assert (orders(lead, tab="escalated"), orders(lead, tab="decided")) == (["882741"], ["A-77"])


@pytest.mark.parametrize(
    ("paise", "spelt"),
    [
        (1_15_00, "one hundred fifteen rupees"),
        (49_999_50, "forty-nine thousand nine hundred ninety-nine rupees and fifty paise"),
        (1_00_20_007_00, "one crore twenty thousand seven rupees"),
    ],
)
def test_amounts_are_spelt_as_on_an_indian_cheque(paise, spelt):
    assert rupees.in_words(paise) == spelt
