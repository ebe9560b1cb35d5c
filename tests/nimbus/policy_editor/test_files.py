import io

import pytest
import yaml
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from nimbus.policy_editor.files import reading
from refunds.models import Policy, PolicyDocument
from refunds.models.policy import Draft
from refunds.policy import versions as policy_versions
from tenants.errors import Refused
from tests.nimbus.policy_editor.conftest import POLICY, words

EXAMPLE = """\
region: IN              # with tier, which policy this is
tier: standard
window_days: 14
review_above_inr: 3000  # null turns any limit off
courtesy_cap_inr: 2000
text: |
  ## 1 Late delivery
  If your order comes after the promised date, we refund the shipping.
rules:
  late: {pays: shipping, clause: "1"}
  damaged: {window_days: 7, from: delivery, needs: [photo], trust_up_to_inr: 1000, clause: "2"}
  unwanted: {window_days: 7, from: delivery, needs: [return], fee_inr: 50, except_tags: [innerwear], clause: "3"}
  cancel: {pays: order, clause: "4"}
  other: {route: person}
"""


def run(*arguments, tenant="nimbuspay"):
    out = io.StringIO()
    call_command(*arguments, "--tenant", tenant, stdout=out, stderr=out)
    return out.getvalue()


@pytest.fixture
def load(tmp_path, shop):
    def load(text, **options):
        (tmp_path / "policy.yaml").write_text(text, encoding="utf-8")
        return run("load_policy", str(tmp_path / "policy.yaml"), **options)

    return load


def read(text):
    return reading.read(io.BytesIO(text if isinstance(text, bytes) else text.encode()))


@pytest.mark.parametrize("tenant", ["nimbuspay", "acme", "loom"])
def test_a_dump_loads_as_no_change_and_the_example_loads_with_warnings(load, tenant):
    before = run("dump_policy", tenant=tenant)
    assert load(before, tenant=tenant).startswith("Nothing changes")

    assert "Warning: " in load(EXAMPLE, tenant=tenant)

    after = run("dump_policy", tenant=tenant)
    assert yaml.safe_load(after) == yaml.safe_load(before) | yaml.safe_load(EXAMPLE)
    assert load(after, tenant=tenant).startswith("Nothing changes")


def test_a_load_is_the_operator_s_and_changes_only_what_it_names(shop, load):
    india, us = run("dump_policy"), run("dump_policy", "--region", "us", "--tier", "gold")
    load(india)
    assert (Policy.objects.count(), PolicyDocument.objects.count()) == (2, 3)

    said = load("review_above_inr: null\ncourtesy_cap_inr: 0.5\nneeds_confirmation: no\nwindow_clause: 4.10")

    changed = {"review_above_inr": None, "courtesy_cap_inr": 0.5, "needs_confirmation": False, "window_clause": "4.10"}
    assert yaml.safe_load(run("dump_policy")) == yaml.safe_load(india) | changed
    assert run("dump_policy", "--region", "US") == us
    assert "Review above: ₹50,000 → Off (looser)" in said
    [event] = shop.audit(action="policy.loaded")
    assert (event["actor"], event["data"]["loosens"][0]) == ("system", "Review above")


def test_a_new_region_starts_from_a_copy_and_odd_text_survives(load):
    with pytest.raises(CommandError, match="No refund policy covers region EU"):
        run("dump_policy", "--region", "EU")
    load("region: EU\nwindow_days: 3")
    assert policy_versions.current("EU", "standard").document.chunks.exists()

    load('region: EU\ntext: "## 1 वापसी  \\n\\tA\\N b\\L c"\nrules: {late: {except_tags: ["null", "a: b"]}}')

    assert load(run("dump_policy", "--region", "EU")).startswith("Nothing changes")


def test_a_mistake_changes_nothing(load):
    with pytest.raises(CommandError, match=r"^Line 10, rules\.late\.pays: it must be order, items,"):
        load(EXAMPLE.replace("pays: shipping", "pays: postage"))
    with pytest.raises(CommandError, match="can't be read"):
        run("load_policy", "no-such-file.yaml")
    assert (Policy.objects.count(), PolicyDocument.objects.count()) == (2, 3)


def test_the_key_and_not_yaml_gives_a_value_its_type():
    rules = read("""
        rules:
          late: &late {clause: 4.10, except_tags: [no, 007, null], window_days: 010, trust_up_to_inr: null}
          other: {<<: *late, clause: 5, fee_inr: "₹1,000"}
    """).figures["rules"]

    late = {"clause": "4.10", "except_tags": ["no", "007", "null"], "window_days": 10, "trust_up_to_inr": "any"}
    assert rules == {"late": late, "other": late | {"clause": "5", "fee_inr": 1000}}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_windows_saves_it(encoding):
    text = EXAMPLE.replace("If your", "Café’s promise: if your")
    assert read(text.replace("\n", "\r\n").encode(encoding)) == read(text)


MISTAKES = [
    ("window_day: 3", "window_day: there is no such key (did you mean window_days?)"),
    ("rules: {broken: {}}", "rules.broken: there is no such claim"),
    ("rules: {charged_twice: {}}", "takes no rule"),
    ("rules: {late: {fee: 1}}", "rules.late.fee: there is no such key"),
    ("rules: {late: {fee_inr: 1,000}}", "with no commas"),
    ("rules:\n  late: {}\n  late: {}", "Line 3, rules.late: this key appears twice"),
    ("rules:", "rules: keys with values are expected"),
    ("rules: {late: {window_days: yes}}", "rules.late.window_days: enter a whole number"),
    ("rules: {late: {needs: photo}}", "rules.late.needs: it must be a list"),
    ("rules: {late: {needs: [[photo]]}}", "rules.late.needs: one value"),
    ("rules: {late: {route: too_early}}", "rules.late.route: it must be one of automatic"),
    ("rules: {late: {amount_inr: 5}}", "rules.late.amount_inr: it is only for"),
    ("rules: {late: {fee_inr: 1.005}}", "rules.late.fee_inr: an amount can't include a fraction"),
    ("window_days: null", "window_days: it needs a value"),
    ("window_days: 7.5", "window_days: enter a whole number"),
    ("review_above_inr: -1", "review_above_inr: enter an amount"),
    ("review_above_inr: ''", "review_above_inr: it needs a value, or null"),
    ("needs_confirmation: 2", "needs_confirmation: it must be true or false"),
    ("region: NO", "region: it must be one of"),
    ("tier: very good", "tier: use letters"),
    ("text: 5", "text: it must be the policy’s words"),
    ("text: '# Only a heading'", "text: write at least one paragraph"),
    ('text: "a \\ud800"', "text: it holds a character"),
    ('text: "\\U99999999"', "not valid YAML"),
    ("escalation_team: !!python/name:os.getcwd ''", "escalation_team: a YAML tag"),
    ("- a list", "Line 1: keys with values"),
    ("a: [1\nb: 2", "Line 2 is not valid YAML"),
    ("tier: a\n---\ntier: b", "single document"),
    ("&a {<<: *a}", "nested too deeply"),
    ("# nothing", "empty"),
    ("tier: \x01", "U+0001"),
    (bytes(range(256)), "save it as UTF-8"),
    ("#" * 500_001, "500 kB"),
]


def test_a_mistake_is_one_line_that_names_its_key():
    for text, complaint in MISTAKES:
        with pytest.raises(Refused) as refusal:
            read(text)
        assert complaint in refusal.value.message
        assert "\n" not in refusal.value.message


def test_the_console_downloads_a_file_and_makes_a_draft_of_one(owner):
    def upload(text):
        return owner.http.post(f"{POLICY}new/from/", {"file": SimpleUploadedFile("policy.yaml", text.encode())})

    india = policy_versions.current("IN", "standard")
    downloaded = owner.http.get(f"{POLICY}versions/{india.pk}/policy.yaml").text
    assert downloaded == run("dump_policy")
    assert "window_days: enter a whole number" in words(upload("window_days: soon"), 400)
    assert not Draft.objects.exists()

    url = upload(downloaded.replace("\nwindow_days: 21", "\nwindow_days: 30")).url

    assert "Refund window 21 days 30 days Looser" in owner.read(url)
    assert owner.press("publish", url).status_code == 403
