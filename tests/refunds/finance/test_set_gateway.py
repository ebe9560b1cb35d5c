"""Connecting a gateway, replacing its keys, and leaving the sandbox behind."""

import json

import pytest
from django.core.management import CommandError

from refunds import gateways
from refunds.models import DailyTotal, Payment, Reason
from tenants.models import FINANCE_ROLES, Credential, User
from tests.fakes.vendor import Fault
from tests.refunds.gateways.support import act, balance, command, open_cases, propose, refund, set_gateway


@pytest.mark.parametrize("name", ["razorpay", "stripe"])
def test_the_connection_test_refuses_wrong_keys_and_only_warns_of_silence(vendors, shop, name):
    vendor = vendors[name]
    with pytest.raises(CommandError, match="refused the key"):
        set_gateway(name, vendor.keys | {"key_secret": "wrong"})
    assert gateways.current_account().is_sandbox

    vendor.fake.is_down = True
    out, err = set_gateway(name, vendor.keys)
    assert "could not be confirmed" in err
    assert f"/webhooks/{name}/nimbuspay" in out

    vendor.fake.is_down = False
    out, err = set_gateway(name, vendor.keys)
    assert ("accepted the keys" in out, err) == (True, "")
    assert [event["data"]["after"] for event in shop.audit(action="gateway.changed")] == [name]
    assert "dummy_" not in str([out, shop.audit(), *Credential.objects.values_list("ciphertext")])


def test_keys_are_stored_when_nothing_listens_at_all(tenant):
    _, err = set_gateway("stripe", {"key_secret": "dummy", "webhook_secret": "dummy"})

    assert "Stripe did not answer" in err
    assert gateways.current_account().kind == "stripe"


def test_bad_input_is_named_and_never_echoed(vendors):
    keys = vendors["razorpay"].keys
    for given, cause in [
        ("", "as JSON"),
        ("dummy_secret", "as JSON"),
        ("[" * 9000, "as JSON"),
        (json.dumps(keys | {"key_id": 7}), "key_id is missing"),
        (json.dumps(keys | {"webhook_secret": " "}), "webhook_secret is missing"),
        (json.dumps(keys | {"key_secret": "dummy_“secret”"}), "key_secret holds a character"),
    ]:
        with pytest.raises(CommandError, match=cause) as refusal:
            command("set_gateway", "--tenant", "nimbuspay", "razorpay", stdin=given)
        assert "dummy_" not in str(refusal.value)


def test_real_money_needs_an_active_reviewer(vendors):
    User.objects.filter(memberships__role__in=FINANCE_ROLES, email__contains="nimbuspay").update(is_active=False)

    with pytest.raises(CommandError, match="no active finance reviewer"):
        set_gateway("razorpay", vendors["razorpay"].keys)


def test_new_keys_take_up_an_unknown_refund_where_the_old_ones_left_it(real, shop, clock):
    real.will(Fault(pays=True))
    refund("1001", 1_000_00)
    real.keys["key_secret"] = "rotated"
    clock.wait(minutes=1)
    assert shop.statuses("1001") == ["unknown"]

    set_gateway(real.name, real.keys)
    clock.wait(minutes=1)

    assert (real.paid(), shop.statuses("1001")) == ([1_000_00], ["processed"])


def test_keys_of_another_account_are_warned_of_and_resend_nothing(real, shop, clock):
    real.will(Fault(pays=True))
    refund("1001", 1_000_00)
    real.payments.clear()

    _, err = set_gateway(real.name, real.keys)
    clock.wait(minutes=1)

    assert "can't see payment pay_1001" in err
    assert (len(real.creations), shop.statuses("1001")) == (1, ["unknown"])


def test_a_packet_raised_on_the_sandbox_moves_no_real_money_and_blocks_none(vendors, waiting_suresh, shop, lead):
    razorpay, rehearsed = vendors["razorpay"], lead.pending()
    razorpay.capture("pay_882741", 4_27_000_00)
    set_gateway("razorpay", razorpay.keys)

    assert lead.approve(rehearsed).status_code == 200
    assert (razorpay.creations, shop.paid("882741")) == ([], [4_27_000_00])

    for_real = refund("882741", reason=Reason.DUPLICATE)  # the evidence is whole, and no total has been passed
    assert (for_real.status, razorpay.paid(), balance("882741")) == ("processed", [2_400_00], 4_24_600_00)


def test_an_open_sandbox_refund_does_not_hold_up_a_real_one(vendors, shop, lead):
    razorpay = vendors["razorpay"]
    razorpay.sell("1002", 60_000_00)
    refund("1002")
    set_gateway("razorpay", razorpay.keys)

    shop.chat().refund("Order 1002 arrived late. Please refund ₹1,000.")
    assert lead.reject().status_code == 200

    assert (razorpay.paid(), Payment.objects.get(reference="pay_1002").held_paise) == ([1_000_00], 1_000_00)


def test_switching_back_and_forth_never_frees_real_money(vendors, shop, clock):
    razorpay, stripe = vendors.values()
    razorpay.sell()
    refund()
    set_gateway("razorpay", razorpay.keys)
    assert (balance(), DailyTotal.objects.get().automatic_paise) == (6_400_00, 0)
    razorpay.will(Fault(pays=True))
    refund("1001", 4_000_00)

    out, _ = set_gateway("sandbox")
    assert "confirmed on: 1" in out
    clock.wait(minutes=1)
    assert refund().amount_paise == 2_400_00
    set_gateway("stripe", stripe.keys)
    set_gateway("razorpay", razorpay.keys)
    refund()

    assert (razorpay.paid(), shop.paid("1001")) == ([4_000_00, 2_400_00], [6_400_00, 2_400_00])
    assert (stripe.creations, propose("1001").status) == ([], "denied")


def test_a_bank_transfer_made_on_the_sandbox_was_real_and_keeps_counting(vendors, shop, lead, director, gateway):
    shop.post_order("1001", 0, payments=[{"id": "cash", "amount_paise": 900_00, "method": "cod"}])
    cash = refund()
    act(lead, cash, "transfer", bank_reference="UTR123456")
    act(director, cash, "approve")

    set_gateway("razorpay", vendors["razorpay"].keys)

    assert (cash.status, gateway.sent, balance(), open_cases()) == ("processed", [], 0, [])
