import csv
import hashlib
import io
import json
from contextlib import contextmanager

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from nimbus.console.audit import chain
from tenants import audit
from tenants.audit import append_only
from tenants.audit import exports as audit_exports
from tenants.models import AuditEvent, AuditHead
from tests.conftest import PRIYA_ASKS
from tests.nimbus.console.pages import HOSTILE, download, read, url, words


@pytest.fixture
def auditor(shop):
    return shop.staff("auditor")


@pytest.fixture
def export(priya, auditor):
    priya.refund(PRIYA_ASKS)
    return download(auditor, "console:export_chain").splitlines(keepends=True)


@pytest.fixture
def verify(tmp_path):
    def run(lines, *options):
        (file := tmp_path / "export.jsonl").write_bytes(b"".join(lines))
        call_command("verify_audit", "--file", file, *options, stdout=(out := io.StringIO()))
        return out.getvalue()

    return run


@contextmanager
def triggers_off(verb):
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(f"DROP TRIGGER tenants_auditevent_no_{verb}")
        else:
            cursor.execute("DROP TRIGGER append_only ON tenants_auditevent")
    yield
    append_only.install_triggers(apps.get_app_config("tenants"), "default")


def test_events_are_filtered_by_actor_action_order_and_date(priya, waiting_suresh, lead, auditor):
    priya.refund(PRIYA_ASKS)
    lead.approve()

    def actions(**filters):
        page = auditor.http.get(url("console:audit"), filters).context["page"]
        return [event.action for event in page]

    assert actions(actor=lead.email, order="882741") == ["refund.released", "approval.approved"]
    assert actions(action="refund.paid") == ["refund.paid"] * 2
    assert actions(action="refund.paid", order="448100", since="2026-06-10") == ["refund.paid"]
    assert actions(since="2026-06-11") == actions(report="nothing") == []


@pytest.mark.parametrize(
    ("amount_paise", "reports"),
    [
        (50_000_00, ["just_under", "past_evidence"]),
        (45_000_00, ["just_under", "past_evidence"]),
        (44_999_00, ["past_evidence"]),
        (50_001_00, []),
        (2_400_00, []),
    ],
)
def test_the_reports_find_edits_to_just_under_the_threshold_and_approvals_past_the_evidence(
    waiting_suresh, lead, auditor, amount_paise, reports
):
    lead.edit(amount_paise)

    pages = {name: read(auditor, "console:audit", report=name) for name in ("just_under", "past_evidence")}

    assert [name for name, page in pages.items() if "The packet as they saw it" in page] == reports


def test_an_export_verifies_with_no_database_and_no_secret(export, verify, settings, django_assert_num_queries):
    key = audit_exports.public_key()
    settings.NIMBUS_VAULT_KEYS = []

    with django_assert_num_queries(0):
        assert f"{len(export) - 1} events verified" in verify(export, "--public-key", key, "--tenant", "nimbuspay")
        assert "That key came from the file" in verify(export)
    assert b'"export.made"' in b"".join(export)


def test_any_change_to_an_export_is_named(export, verify, acme):
    paid = next(seq for seq, line in enumerate(export) if b'"refund.paid"' in line)
    head, last = json.loads(export[0]), len(export) - 1
    shorter_head = json.dumps(head | {"seq": last - 1, "hash": json.loads(export[-2])["hash"]}).encode() + b"\n"

    def with_event(line):
        return [*export[:paid], line, *export[paid + 1 :]]

    for lines, fault in [
        (export[:-1], f"Event {last} of tenant:nimbuspay is missing"),
        ([shorter_head, *export[1:-1]], "does not match its signature"),
        (with_event(b""), f"Event {paid} of tenant:nimbuspay is missing"),
        (with_event(export[paid].replace(b"640000", b"64000")), rf"Event {paid} .* has been altered"),
        (with_event(b'{"actor": "me", ' + export[paid][1:]), f"Line {paid + 1} is not"),
        (with_event(b"{}\n"), f"Event {paid} "),
        ([*export[:-1], export[-1][:40]], f"Line {last + 1} is not"),
        (export[1:], "not a signed audit export"),
        ([], "not a signed audit export"),
        ([b"\xff\xfe\x00"], "Line 1 is not"),
    ]:
        with pytest.raises(CommandError, match=fault):
            verify(lines)

    theirs = acme.staff("auditor").http.get(url("console:export_chain", slug="acme")).streaming_content
    with pytest.raises(CommandError, match="signed by another key"):
        verify(theirs, "--public-key", head["public_key"])


def test_a_tail_cut_from_the_database_shows_and_so_does_one_cut_with_its_head(export, auditor, verify):
    assert "Chain verified" in read(auditor, "console:chain")
    assert "continues from this export" in verify(export, "--compare")

    with triggers_off("delete"):
        AuditEvent.objects.filter(seq__gt=12).delete()
    assert "The chain is broken. Event 13" in read(auditor, "console:chain")

    AuditHead.objects.filter(chain="tenant:nimbuspay").update(seq=12, hash=AuditEvent.objects.get(seq=12).hash)
    with pytest.raises(CommandError, match="no longer holds"):
        verify(export, "--compare")


def test_the_chain_holds_the_hash_of_the_packet_that_was_decided(shop, waiting_suresh, lead, auditor):
    lead.approve()

    [packet] = map(json.loads, download(auditor, "console:export_revisions").splitlines())

    digest = hashlib.sha256(audit.canonical(packet["contents"]).encode()).hexdigest()
    assert shop.audit("882741", "approval.approved")[0]["data"]["packet_sha256"] == digest


def test_peoples_words_stay_text_in_pages_emails_and_spreadsheets(shop, lead, auditor, mailoutbox):
    number, reason = "=1+1<b>", f"{HOSTILE}\r\nBcc: thief@example.com"
    shop.post_order(number, 60_000_00, customer={"email": "meera@example.com", "name": HOSTILE})
    refund_id = shop.chat().refund(f"My order was late, please refund it. {HOSTILE}")["id"]
    packet_id = lead.pending()["id"]
    lead.reject(customer_reason=reason, note=HOSTILE)

    for name, *args in [
        ("approvals:queue",),
        ("approvals:packet", packet_id),
        ("console:refunds",),
        ("console:refund", refund_id),
        ("console:transcript", refund_id),
    ]:
        assert HOSTILE in read(auditor, name, *args, tab="decided")
        assert b"<script>alert" not in auditor.http.get(url(name, *args), {"tab": "decided"}).content
    assert HOSTILE in mailoutbox[-1].body
    assert mailoutbox[-1].message()["Bcc"] is None

    def rows(name, **filters):
        content = download(auditor, name, **filters)
        assert content.startswith(b"\xef\xbb\xbf")
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))

    [packet], [refund] = rows("console:export_packets"), rows("console:export_refunds")
    assert (packet["Internal note"], packet["Reason given to the customer"]) == (f"'{HOSTILE}", f"'{reason}")
    assert (refund["Customer"], refund["Amount (₹)"], refund["Asked"][:16]) == (
        f"'{HOSTILE}",
        "60000.00",
        "2026-06-10 11:01",
    )
    assert {event["Order"] for event in rows("console:export_events", order=number)} == {f"'{number}"}


def test_a_long_chain_is_verified_at_its_end_and_then_on_request_in_stretches(export, auditor, monkeypatch):
    monkeypatch.setattr(chain, "AT_A_GLANCE", 3)
    monkeypatch.setattr(chain, "A_STRETCH", 5)

    def answers():
        bookmark = ""
        while bookmark is not None:
            response = auditor.http.get(url("console:chain"), {"whole": bookmark})
            bookmark = response.context.get("bookmark")
            yield words(response)

    events = AuditEvent.objects.count()
    first, *_, last = answers()
    assert f"5 of {events} events" in first
    assert f"All {events} events are in place" in last
    assert "was interrupted" in words(auditor.http.get(url("console:chain"), {"whole": "10"}), 400)

    for seq in (events - 1, 6, 5):  # each is earlier than the last, and so the first fault
        with triggers_off("update"):
            AuditEvent.objects.filter(seq=seq).update(actor="someone else")
        assert f"The chain is broken. Event {seq} " in list(answers())[-1]
    assert f"The chain is broken. Event {events - 1} " in read(auditor, "console:chain")

    for _ in range(3):
        audit.record("export.made", actor="system")
    assert "The latest 3 events are verified. The earlier ones have not been" in read(auditor, "console:chain")
