"""The two refund tools take a claim and items, under the same rules and contracts as a bare reason."""

import json

import pytest
from django.core.management import call_command

from agent import tools
from agent.mcp.external_host import ExternalHost
from agent.models import Session
from refunds.models import Customer, Refund
from tests.agent.support import clothing_order, set_rules

KURTA, VEST = {"id": "kurta", "quantity": 1}, {"id": "vests", "quantity": 1}


@pytest.fixture
def host(shop):
    set_rules()
    clothing_order(shop)
    host = ExternalHost(Session.objects.create(customer=Customer.objects.get(email="meera@example.com")))
    host.call({}, "find_customer_by_email", {"email": "meera@example.com"})
    return host


def check(host, **args):
    return host.call({}, "check_eligibility", {"order_id": "1001", **args})


def issue(host, amount_paise, **args):
    return host.call({}, "issue_refund", {"order_id": "1001", "amount_paise": amount_paise, **args})


def test_a_check_by_reason_allows_an_issue_by_claim_for_no_more_than_the_rule_gives(shop, host):
    assert check(host, reason="delay")["max_refundable_paise"] == 79_00

    assert issue(host, 1_977_00, claim="late")["error"]["code"] == "amount_too_high"
    assert issue(host, 79_00, claim="late")["claim"] == "late"
    assert shop.paid("1001") == [79_00]


def test_a_check_shows_the_goods_and_allows_only_its_own_items(host):
    found = check(host, claim="unwanted", items=[KURTA, VEST])

    assert found["order_items"][1] == {"id": "vests", "name": "Vest", "units_left": 3}
    assert found["parcels"] == [{"status": "delivered", "carrier": "Delhivery", "tracking_number": "DL123"}]
    assert found["lines"] == [{"part": "item", "id": "kurta", "quantity": 1, "amount_paise": 1_299_00}]
    assert (found["left_out"], found["needs"]) == ([{"id": "vests", "denial": "excluded"}], ["return"])
    assert issue(host, 100_00, claim="unwanted", items=[KURTA])["error"]["code"] == "precondition_not_met"
    assert issue(host, 1_249_00, claim="unwanted", items=[VEST, KURTA])["waiting_for"] == "return"


def test_a_claim_that_is_badly_named_is_refused_with_its_cause(host):
    for args, words in [
        ({}, "give a claim"),
        ({"claim": "late", "reason": "courtesy"}, "has the reason delay"),
        ({"claim": ["late"]}, "claim"),
        ({"claim": "damaged", "items": [VEST, VEST]}, "listed twice"),
        ({"claim": "damaged", "items": [{"id": "hat", "quantity": 1}]}, "no item hat"),
        ({"claim": "damaged", "items": [{"id": "vests", "quantity": 4}]}, "from 1 to 3"),
    ]:
        assert words in check(host, **args)["error"]["message"]


@pytest.mark.parametrize(
    ("as_read", "is_marked"),
    [("damaged", True), ("late", True), ("unwanted", True), ("wrong_item", False), (None, False)],
)
def test_a_label_that_is_looser_than_the_customers_words_is_kept_but_marked(host, as_read, is_marked):
    call = {"order_id": "1001", "claim": "wrong_item", "items": [VEST], "amount_paise": 50_00}

    tools.call(host.binding({}).model_copy(update={"claim_as_read": as_read}), "issue_refund", call)

    assert Refund.objects.values_list("claim", "is_relabelled").get() == ("wrong_item", is_marked)


def test_a_label_that_asks_for_more_proof_is_not_marked(host):
    call = {"order_id": "1001", "claim": "damaged", "items": [VEST], "amount_paise": 50_00}

    tools.call(host.binding({}).model_copy(update={"claim_as_read": "wrong_item"}), "issue_refund", call)

    assert Refund.objects.values_list("claim", "is_relabelled").get() == ("damaged", False)


def test_a_replay_compares_calls_once_they_are_filled_in(tmp_path, capsys):
    def run(checked, issued):
        calls = [
            {"tool": "find_customer_by_email", "result": {"customer_id": "cus_a"}},
            {
                "tool": "check_eligibility",
                "args": {"order_id": "1", **checked},
                "result": {"eligible": True, "max_refundable_paise": 500},
            },
            {"tool": "issue_refund", "args": {"order_id": "1", "amount_paise": 500, **issued}},
        ]
        return json.dumps({"calls": calls})

    runs = [
        run({"claim": "late", "items": []}, {"reason": "delay"}),
        run({"claim": "damaged"}, {"reason": "courtesy"}),
        run({"claim": "late"}, {"claim": "late", "reason": "courtesy"}),
    ]
    (tmp_path / "runs").write_text("\n".join(runs))
    call_command("check_contracts", "--replay", tmp_path / "runs", "--json")

    assert [run["calls"][-1]["allowed"] for run in json.loads(capsys.readouterr().out)["runs"]] == [True, False, False]
