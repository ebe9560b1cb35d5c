import pytest
from cryptography.fernet import Fernet

from refunds.models import Batch, PayoutDetails, Settlement
from tenants.models import Switch, WorkItem
from tenants.vault import rotation
from tests.helpers import open_cases
from tests.people import error_code, expect
from tests.refunds.claims.support import TOTAL_PAISE, Helpdesk, days_ago, delivered
from tests.waits.support import ACCOUNT, CASH, CONSOLE, UPI_ID, cash_refund, claim_in_chat, give, state, text_of


@pytest.fixture
def chat(shop):
    return shop.chat()


@pytest.fixture
def awaiting(desk, chat):
    desk.order(delivered(2), payments=CASH)
    return claim_in_chat(chat, "It arrived late")


@pytest.fixture
def refund(desk, chat):
    return cash_refund(desk, chat)


def settle(staff, refund, action, **form):
    return staff.http.post(f"{CONSOLE}exceptions/refunds/{refund['id']}/settle", {"action": action, **form})


def test_from_upi_id_to_bank_reference(desk, chat, awaiting, finance):
    assert (awaiting["waiting_for"], chat.read()["messages"][-1]["asks_for"]) == ("payout_details", "payout_details")
    assert finance.offered() == []
    expect(give(chat, awaiting, upi_id=" Meera.K@okbank\u200b"), 200)
    assert chat.read()["payout_details"][0]["given"] == "me••••@okbank"

    [row] = finance.download(batch := finance.make())
    assert (row["UPI id"], row["Amount (INR)"], row["Order"]) == (UPI_ID, "79.00", "L-1")
    finance.upload(batch, f"Reference,Status,UTR\n{row['Reference']},Paid,412345678901")
    assert state(awaiting) == ("queued", "")
    assert finance.approve(batch, by=finance.lead).status_code == 403
    finance.approve(batch)

    assert state(awaiting) == ("processed", "")
    assert "The bank's reference is 412345678901" in chat.last_reply
    assert (finance.approve(batch).status_code, finance.offered(), desk.paid) == (409, [], [])


@pytest.mark.parametrize(
    ("details", "code"),
    [
        ({"upi_id": "meera"}, "upi_id_invalid"),
        ({"upi_id": "meera@gmail.com"}, "upi_id_invalid"),
        ({"upi_id": "=1+1@bank"}, "upi_id_invalid"),
        (ACCOUNT | {"ifsc": "HDFCO001234"}, "ifsc_invalid"),
        (ACCOUNT | {"account_number": "1234"}, "account_number_invalid"),
        (ACCOUNT | {"name": "=cmd()"}, "name_invalid"),
        (ACCOUNT | {"upi_id": UPI_ID}, "invalid"),
        ({"name": "Meera"}, "invalid"),
    ],
)
def test_wrong_details_are_refused_and_the_wait_goes_on(chat, awaiting, details, code):
    assert error_code(give(chat, awaiting, **details), 400) == code
    assert state(awaiting) == ("waiting", "payout_details")


def test_only_its_customer_gives_them_and_only_for_cash(desk, shop, chat):
    desk.order(delivered(2))
    by_card = desk.refund("unwanted", kurta=1)

    assert give(shop.chat("ravi@example.com"), by_card).status_code == 404
    assert error_code(give(chat, by_card), 409) == "details_not_needed"


@pytest.mark.parametrize(
    "typed", [f"send it to {UPI_ID}.", "a/c 0012 3456 7890 hdfc0001234", "001234567890", "meera.k @ okbank"]
)
def test_details_typed_into_the_chat_are_hidden_and_open_the_form(chat, awaiting, typed):
    chat.say(typed)

    mine, reply = chat.read()["messages"][-2:]
    assert not any(part in mine["text"] for part in ("okbank", "3456", "hdfc"))
    assert (reply["asks_for"], PayoutDetails.objects.count()) == ("payout_details", 0)


def test_an_email_address_is_no_upi_id(chat, awaiting):
    chat.say("write to meera@example.com or m@mail.example.co.in")

    assert "meera@example.com or m@mail.example.co.in" in str(chat.read()["messages"])


def test_changed_or_shared_details_are_flagged_and_not_ticked(desk, shop, chat, refund, lead):
    assert "checked" in lead.http.get(f"{CONSOLE}batches/").text
    give(chat, refund, **ACCOUNT)
    give(chat, refund, **ACCOUNT | {"name": "Meera Kumar"})
    other = Helpdesk(shop)
    other.number = "L-2"
    cash_refund(other, shop.chat("ravi@example.com"))

    page = lead.http.get(f"{CONSOLE}batches/")

    assert "HDFC ••••7890Changed from what they gave before" in text_of(page)
    assert "me••••@okbankAnother customer gave the same" in text_of(page)
    assert "checked" not in page.text


def test_details_that_changed_since_they_were_shown_are_left_out(chat, refund, finance):
    shown = finance.offered()
    give(chat, refund, **ACCOUNT)

    assert finance.make(shown) is None
    assert "has just changed the payout details" in finance.said


def test_in_a_batch_it_is_frozen_and_can_be_paid_no_other_way(chat, refund, finance, lead):
    shown = finance.offered()
    finance.make(shown)

    assert error_code(give(chat, refund, **ACCOUNT), 409) == "details_frozen"
    assert finance.make(shown) is None
    for action in ("transfer", "cancel"):
        assert settle(lead, refund, action, bank_reference="UTR123456", note="x", shown_paise=79_00).status_code == 409


def test_a_transfer_that_the_bank_refuses_asks_for_new_details(chat, awaiting, finance):
    give(chat, awaiting)
    finance.download(batch := finance.make())
    finance.record(batch, "Failed")
    finance.approve(batch)
    assert (state(awaiting), finance.offered()) == (("queued", "payout_details"), [])
    assert chat.last_reply.startswith("The bank could not pay")

    give(chat, awaiting, **ACCOUNT)
    finance.pay()

    assert state(awaiting) == ("processed", "")


def test_a_batch_that_was_downloaded_takes_two_people_to_discard(refund, finance):
    finance.act(finance.make(), "discard")
    finance.download(batch := finance.make())

    finance.act(batch, "discard")

    assert finance.offered() == []
    finance.approve(batch)
    assert (len(finance.offered()), state(refund)) == (1, ("queued", ""))


def test_an_approver_approves_only_the_result_that_they_saw(refund, finance, director):
    finance.download(batch := finance.make())
    finance.record(batch)
    shown = director.http.get(f"{CONSOLE}batches/{batch.pk}/").context["shown"]
    finance.record(batch, "Failed")

    assert finance.act(batch, "approve", by=director, shown=shown).status_code == 409


def test_a_chargeback_or_a_hold_stops_the_download(desk, refund, finance):
    batch = finance.make()
    desk.order(delivered(2), payments=CASH, disputes=[{"kind": "chargeback", "status": "open"}])
    assert "A chargeback is open" in text_of(finance.act(batch, "download"))

    desk.order(delivered(2), payments=CASH, disputes=[{"kind": "chargeback", "status": "won"}])
    Switch.objects.create(tenant=batch.tenant, kind=Switch.Kind.PAYOUTS, set_by="owner")

    assert "Payouts are held" in text_of(finance.act(batch, "download"))
    assert Batch.objects.get().downloaded_at is None


def test_what_the_bank_has_paid_is_recorded_even_if_it_was_no_longer_owed(desk, refund, finance):
    finance.download(batch := finance.make())
    desk.order(delivered(2), payments=CASH, disputes=[{"kind": "chargeback", "status": "lost"}])

    finance.record(batch)
    finance.approve(batch)

    assert (state(refund), len(open_cases(WorkItem.Kind.REFUND_MISMATCH))) == (("processed", ""), 1)


def test_the_shop_may_report_the_transfer_before_it_is_approved(desk, refund, finance):
    finance.download(batch := finance.make())
    desk.order(delivered(2), payments=[CASH[0] | {"refunded_paise": 79_00}])

    finance.record(batch)
    finance.approve(batch)

    assert desk.order(delivered(2), payments=CASH)["balance_paise"] == TOTAL_PAISE - 79_00


def test_with_no_details_a_reviewer_can_leave_it_to_finance_who_can_ask_again(shop, chat, awaiting, clock, desk):
    clock.wait(days=15)
    assert desk.triggers == ["needs_payout_details"]
    expect((lead := shop.staff("finance_lead")).approve(), 200)
    assert state(awaiting) == ("queued", "")

    settle(lead, awaiting, "ask_for_details")
    assert state(awaiting) == ("queued", "payout_details")
    settle(lead, awaiting, "transfer", bank_reference="UTR123456", shown_paise=79_00)
    settle(shop.staff("finance_director"), awaiting, "approve", settlement=Settlement.objects.get().pk)

    assert state(awaiting) == ("processed", "")


def test_they_move_to_a_new_vault_key(refund, finance, settings):
    settings.NIMBUS_VAULT_KEYS = [new := Fernet.generate_key().decode(), *settings.NIMBUS_VAULT_KEYS]
    rotation.rotate(actor="operator")
    settings.NIMBUS_VAULT_KEYS = [new]

    assert finance.download(finance.make())[0]["UPI id"] == UPI_ID


def test_finance_hears_once_a_day_and_gets_no_case(desk, shop, chat, mailoutbox, lead):
    for desk.number in ("L-1", "L-2"):
        cash_refund(desk, chat)

    assert [mail.subject for mail in mailoutbox if mail.to == [lead.email]] == ["Cash refunds are ready for the bank"]
    assert open_cases(WorkItem.Kind.REFUND_STUCK) == []
    assert "Cash refunds 2" in text_of(lead.http.get(CONSOLE))


def test_a_double_charge_that_goes_back_elsewhere_meanwhile_is_reviewed(desk, chat):
    card = {"id": "pay_L-1", "amount_paise": TOTAL_PAISE, "captured_at": days_ago(9).isoformat()}
    cash = CASH[0] | {"captured_at": days_ago(2).isoformat()}
    desk.order(payments=[card, cash], total_paise=TOTAL_PAISE)
    refund = desk.refund("charged_twice")
    desk.order(payments=[card | {"refunded_paise": TOTAL_PAISE}, cash], total_paise=TOTAL_PAISE)

    give(chat, refund)

    assert (state(refund), desk.triggers) == (("awaiting_approval", ""), ["changed_while_waiting"])


def test_giving_new_details_for_another_refund_first_does_not_clear_the_flag(desk, chat, refund):
    desk.number = "L-2"
    cash_refund(desk, chat, **ACCOUNT)

    give(chat, refund, **ACCOUNT)

    assert list(PayoutDetails.objects.values_list("was_changed", flat=True)) == [False, True, True]


def test_one_in_doubt_goes_in_a_batch_only_once_finance_says_that_it_is_owed(desk, refund, finance, lead):
    desk.order(delivered(2), payments=CASH, status="refunded")
    assert finance.make() is None
    assert settle(lead, refund, "clear_for_a_batch").status_code == 409

    settle(lead, refund, "clear_for_a_batch", shown_doubt="The shop now calls this order refunded or cancelled.")
    finance.pay()

    assert state(refund) == ("processed", "")


def test_a_customer_who_says_their_details_are_wrong_stops_the_download(chat, refund, finance):
    batch = finance.make()

    assert "already being paid" in chat.say("I gave the wrong UPI id, I want to change it")

    assert "It has a case under Waiting" in text_of(finance.act(batch, "download"))


def test_a_tracking_number_is_no_account_while_the_return_is_awaited(desk, chat):
    desk.order(delivered(2), payments=CASH)
    claim_in_chat(chat, "I want to return it", "Kurta (M)")

    chat.say("sent by Delhivery 123456789012")

    assert "123456789012" in str(chat.read()["messages"])
