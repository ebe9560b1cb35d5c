"""A draft is started, edited, and then published or discarded. Every step names the revision that its author saw.

To loosen a money control, two people stand behind the same revision: one proposes it and another publishes it.
"""

import hashlib
from itertools import count
from typing import Any

from django.conf import settings
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from nimbus.onboarding import starters
from nimbus.policy_editor import figures
from nimbus.policy_editor.effects import Effect
from refunds.models import Policy, PolicyDocument, Region
from refunds.models.policy import Draft
from refunds.policy import documents
from refunds.policy import versions as policy_versions
from tenants import audit
from tenants.access import staff, tenant_settings
from tenants.access.staff import Permission, Staff
from tenants.errors import Conflict, Forbidden
from tenants.jobs import idempotency, outbox


@transaction.atomic
def start(author: Staff, *, region: str, tier: str = "", doc_id: str = "") -> Draft:
    """A copy of what applies now, or the draft of it that is already open. With no tier, it is of a document alone."""
    _take_turn(author)
    draft = copy_of(region, tier, doc_id)
    same = Draft.objects.filter(region=draft.region, tier__iexact=tier, doc_id=draft.doc_id, closed_by="")
    if already := same.first():
        return already
    draft.edited_by = author.email
    draft.save()
    _record("started", draft, author)
    return draft


@transaction.atomic
def start_with(author: Staff, *, region: str, tier: str, markdown: str, **given: Any) -> Draft:
    """A draft that begins with a starter's or a file's figures, and with its text if it has one."""
    draft = start(author, region=region, tier=tier)
    if draft.revision > 1:
        message = f"{draft.edited_by} has a draft open for {draft}, which this would overwrite: publish or discard it."
        raise Conflict("draft_open", message)
    catch_up(draft, author, revision=draft.revision)
    draft.refresh_from_db()
    text = markdown or draft.markdown.strip()
    edit(draft, author, revision=draft.revision, markdown=text, document_region=draft.document_region, **given)
    return draft


def copy_of(region: str, tier: str, doc_id: str = "") -> Draft:
    """An unsaved draft of what applies now."""
    draft = Draft(doc_id=doc_id, document_region=region, markdown="")
    if tier:
        in_force, starter = policy_versions.in_force(), starters.STARTERS[starters.DEFAULT]
        model = policy_versions.closest(in_force, region, tier) or next(iter(in_force), None)
        draft.region, draft.tier, draft.figures = region, tier.lower(), figures.of(model or Policy(**starter.figures))
        draft.markdown = model.document.markdown if model else starter.text
        if model and (model.region == region or model.document.region in (region, Region.ANY)):
            draft.doc_id = doc_id or model.document.doc_id
        draft.doc_id = draft.doc_id or f"refund-policy-{region.lower()}"
    effect = Effect(draft)
    if effect.document:
        draft.markdown, draft.document_region = effect.document.markdown, effect.document.region
    draft.base_figures, draft.base_policy_ids, draft.base_document = draft.figures, effect.replaced_ids, effect.document
    return draft


@transaction.atomic
def edit(draft: Draft, author: Staff, *, revision: int, markdown: str, document_region: str, **new: Any) -> None:
    """A figure that is left out keeps its value."""
    draft = _lock(draft, author, revision)
    before, new = draft.figures, draft.figures | new
    if (new, markdown, document_region) != (before, draft.markdown.strip(), draft.document_region):
        draft.figures, draft.markdown, draft.document_region = new, markdown, document_region
        _revise(draft, author)
        _record("edited", draft, author, before=before, after=new)


@transaction.atomic
def catch_up(draft: Draft, author: Staff, *, revision: int) -> None:
    """Take in what has been published since, and keep whatever the draft itself changed."""
    draft = _lock(draft, author, revision)
    effect, before, base = Effect(draft), draft.figures, draft.base_document
    if not effect.is_stale:
        return
    if draft.tier and (applies := policy_versions.closest(effect.in_force, draft.region, draft.tier)):
        was, now = draft.base_figures, figures.of(applies)
        rules = _merged(was["rules"], before["rules"], now["rules"])
        draft.base_figures, draft.figures = now, _merged(was, before, now) | {"rules": rules}
    if base and effect.document:
        if draft.markdown.strip() == base.markdown.strip():
            draft.markdown = effect.document.markdown
        if draft.document_region == base.region:
            draft.document_region = effect.document.region
    draft.base_policy_ids, draft.base_document = effect.replaced_ids, effect.document
    _revise(draft, author)
    _record("caught_up", draft, author, before=before, after=draft.figures)


def _merged(base: dict[str, Any], own: dict[str, Any], newer: dict[str, Any]) -> dict[str, Any]:
    sources = {key: newer if own.get(key) == base.get(key) else own for key in newer | own}
    return {key: source[key] for key, source in sources.items() if key in source}


@transaction.atomic
def propose(draft: Draft, author: Staff, *, revision: int) -> None:
    """Ask the others to approve this revision."""
    draft = _lock(draft, author, revision)
    effect = _ready(draft)
    if draft.proposed_by == author.email or not needs_someone_else(effect, author):
        raise Conflict("not_needed", "Nobody more needs to be asked about this revision. Reload the draft.")
    draft.proposed_by = author.email
    draft.save()
    _record("proposed", draft, author, loosens=effect.loosened)
    url = settings.NIMBUS_BASE_URL + reverse("policy:draft", args=[author.tenant.slug, draft.pk])
    body = render_to_string("policy/emails/proposed.txt", {"draft": draft, "effect": effect, "url": url})
    for person in others(author):
        key = idempotency.key("policy_proposed", person.email, draft.pk, str(revision))
        outbox.queue(key=key, to=person.email, subject=f"A policy change needs your approval: {draft}", body=body)


def publish(draft: Draft, publisher: Staff, *, revision: int) -> None:
    # These vectors are of `draft` as it was read, so that too must be the revision which the publisher saw.
    _check_unchanged(draft, revision)
    vectors = documents.embed(draft.markdown) if Effect(draft).changes_text else None
    with transaction.atomic():
        draft = _lock(draft, publisher, revision)
        effect = _ready(draft)
        if needs_someone_else(effect, publisher):
            raise Forbidden("second_person_needed", "This loosens a money control, so a second person must approve it.")
        put_in_force(effect, vectors=vectors, actor=publisher.email)
        draft.closed_by, draft.is_published = publisher.email, True
        draft.save()
        _record(
            "published",
            draft,
            publisher,
            proposed_by=draft.proposed_by,
            loosens=effect.loosened,
            had_no_second_person=bool(effect.loosened) and not others(publisher),
            warnings=len(effect.warnings),
        )


def put_in_force(effect: Effect, *, vectors: list[bytes | None] | None, actor: str) -> None:
    """The caller holds the tenant's lock, and has settled who may do this."""
    draft, document = effect.draft, effect.document
    if effect.changes_text:
        document = documents.publish(
            doc_id=draft.doc_id,
            version=_next_version(draft.doc_id),
            region=draft.document_region,
            markdown=draft.markdown,
            vectors=vectors,
            actor=actor,
        )
        for policy in effect.also_citing:  # or they would go on citing a superseded text
            policy_versions.publish(region=policy.region, tier=policy.tier, document=document, actor=actor)
    if draft.tier:
        policy_versions.publish(region=draft.region, tier=draft.tier, document=document, actor=actor, **draft.figures)


@transaction.atomic
def discard(draft: Draft, author: Staff, *, revision: int) -> None:
    draft = _lock(draft, author, revision)
    draft.closed_by = author.email
    draft.save()
    _record("discarded", draft, author)


def others(person: Staff) -> list[Staff]:
    return [other for other in staff.everyone() if other.may(Permission.EDIT_POLICY) and other.user != person.user]


def needs_someone_else(effect: Effect, publisher: Staff) -> bool:
    """A proposal stops counting when its proposer leaves or loses their role."""
    colleagues = [other.email for other in others(publisher)]
    return bool(effect.loosened and colleagues) and effect.draft.proposed_by not in colleagues


def closed_text(draft: Draft) -> str:
    return f"{draft.closed_by} has already {'published' if draft.is_published else 'discarded'} this draft."


def _take_turn(person: Staff) -> None:
    """One change of policy at a time in a tenant, since whether a draft loosens anything depends on all the rest."""
    person.require(Permission.EDIT_POLICY)
    tenant_settings.lock()


def _lock(draft: Draft, person: Staff, revision: int) -> Draft:
    _take_turn(person)
    draft = Draft.objects.get(pk=draft.pk)
    _check_unchanged(draft, revision)
    return draft


def _check_unchanged(draft: Draft, revision: int) -> None:
    if draft.closed_by:
        raise Conflict("draft_closed", f"{closed_text(draft)} Start another from Policy.")
    if draft.revision != revision:
        raise Conflict("stale_revision", f"{draft.edited_by} changed this draft after you opened it. Reload it first.")


def _ready(draft: Draft) -> Effect:
    effect = Effect(draft)
    if effect.is_stale:
        raise Conflict("stale_base", "A newer version has been published. Reload this draft and bring it up to date.")
    if effect.is_empty or not draft.markdown:
        raise Conflict("nothing_to_publish", "This draft changes nothing yet. Edit it first.")
    return effect


def _revise(draft: Draft, author: Staff) -> None:
    draft.revision += 1
    draft.edited_by, draft.edited_at, draft.proposed_by = author.email, timezone.now(), ""
    draft.save()


def _next_version(doc_id: str) -> str:
    """Today's date, numbered from the second version of the day."""
    taken, today = (
        set(PolicyDocument.objects.filter(doc_id=doc_id).values_list("version", flat=True)),
        timezone.localdate(),
    )
    return next(version for n in count(1) if (version := f"{today}.{n}" if n > 1 else str(today)) not in taken)


def _record(event: str, draft: Draft, person: Staff, **details: Any) -> None:
    audit.record(
        f"policy_draft.{event}",
        actor=person.email,
        draft_id=draft.pk,
        revision=draft.revision,
        region=draft.region,
        tier=draft.tier,
        doc_id=draft.doc_id,
        text_sha256=hashlib.sha256(draft.markdown.encode()).hexdigest(),
        **details,
    )
