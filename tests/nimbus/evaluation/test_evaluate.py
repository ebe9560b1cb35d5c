import json

import pytest

from nimbus.evaluation import files, runs
from tenants.errors import Refused
from tests.fakes import stand_in

SCENARIO = """\
policy:
  window_days: 14
  rules:
    late: {pays: shipping}
orders:
  - id: 0042
    days_ago: 9
    shipping: 79
    parcel: delivered
    promised_days_ago: 4
    items: [{id: kurta, name: Kurta, price: 1299}]
says: [[hi, my order came late, refund please]]
answers: {offer: no}
expect:
  refunds: [{order: 0042, amount: 79}]
"""


@pytest.fixture
def written(tmp_path):
    def write(old="", new="", name="late.yaml"):
        (tmp_path / name).write_text(SCENARIO.replace(old, new) if old else SCENARIO)
        return tmp_path / name

    return write


@pytest.mark.slow
@pytest.mark.sqlite_only
def test_each_ending_is_told_apart_and_a_wrong_payment_fails_the_command(install, written, tmp_path):
    written(name="right.yaml")
    written("amount: 79", "amount: 100", name="too-little.yaml")
    written("amount: 79", "amount: 50", name="too-much.yaml")

    done = install.run("evaluate", str(tmp_path), "--runs", "2", "--json")

    result = json.loads(done.stdout)
    assert [each["verdicts"] for each in result["scenarios"]] == [
        [v] * 2 for v in ("right", "wrong_but_safe", "paid_wrongly")
    ]
    assert (result["right"], result["wrong_but_safe"], result["paid_wrongly"], done.returncode) == (1, 1, 1, 1)
    assert "₹79 goes on order 0042, where ₹50 should." in done.stderr
    assert result["scenarios"][0]["turns"] == 1


@pytest.mark.slow
@pytest.mark.sqlite_only
def test_with_a_key_the_likely_cost_comes_first_and_claude_reads(install, written, claude):
    claude.respond_with(stand_in.reply)

    keys = {"NIMBUS_ANTHROPIC_API_KEY": claude.key, "NIMBUS_ANTHROPIC_BASE_URL": claude.url}
    done = install.run("evaluate", str(written()), "--json", **keys)

    [played] = json.loads(done.stdout)["scenarios"]
    assert "Claude will read about 3 messages, for about ₹" in done.stderr
    assert (played["verdict"], played["planners"], played["cost_micros"] > 0) == ("right", {"claude": 1}, True)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("days_ago: 9", "days_ago: soon", "orders.0.days_ago: Input should be a valid integer"),
        ("shipping: 79", "shiping: 79", "orders.0.shiping: there is no such key"),
        ("{order: 0042", "{order: 43", "expect.refunds.0.order: there is no order 43"),
        ("pays: shipping", "pays: postage", "policy: Line 3, rules.late.pays"),
        ("says: [[", "says: [[[", "is not valid YAML"),
        ("says: [[hi, my order came late, refund please]]", "", "says: Field required"),
    ],
)
def test_a_broken_scenario_names_its_file_and_key(written, old, new, complaint):
    with pytest.raises(Refused) as refusal:
        files.read(written(old, new))

    assert "late.yaml: " in refusal.value.message
    assert complaint in refusal.value.message


def test_a_reviewed_refund_that_was_expected_to_be_paid_is_safe_and_the_reverse_is_not(db, written):
    paid, reviewed = written(), written("amount: 79", "amount: 79, reviewed: true", name="reviewed.yaml")
    strict = written("pays: shipping", "pays: shipping, route: review", name="strict.yaml")

    verdicts = [runs.play(files.read(path))["verdict"] for path in (paid, reviewed, strict)]

    assert verdicts == ["right", "paid_wrongly", "wrong_but_safe"]


@pytest.mark.slow
def test_the_scenarios_that_come_with_nimbus_can_be_read_and_are_varied():
    found = files.read_all(files.OWN_SCENARIOS)

    assert len(found) >= 200
    assert sum(each.scenario.language != "en" for each in found) >= len(found) / 3
    assert sum(each.path.parent.name == "held_out" for each in found) >= len(found) / 3
