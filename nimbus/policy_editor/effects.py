"""What publishing a draft would change, set against what is in force at this moment."""

import difflib
from dataclasses import dataclass

from django.utils.functional import cached_property

from nimbus.policy_editor import disagreements, figures
from nimbus.policy_editor.coverage import clauses
from refunds.models import Policy, PolicyDocument, Region
from refunds.models.orders import STANDARD_TIER
from refunds.models.policy import Draft
from refunds.policy import versions as policy_versions


@dataclass(frozen=True)
class Replacement:
    """Some customers would leave this policy, or no policy, for the draft's."""

    policy: Policy | None
    changes: list[figures.Change]


class Effect:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.in_force = policy_versions.in_force()
        self.document = PolicyDocument.objects.filter(doc_id=draft.doc_id, superseded_at=None).first()
        self.previous = next(
            (old for old in self.in_force if (old.region, old.tier.lower()) == (draft.region, draft.tier.lower())), None
        )
        self.others = [policy for policy in self.in_force if policy is not self.previous]

    @cached_property
    def policy(self) -> Policy | None:
        """The draft's figures as a version that is never saved."""
        draft, version = self.draft, self.previous.version + 1 if self.previous else 1
        return Policy(region=draft.region, tier=draft.tier, version=version, **draft.figures) if draft.tier else None

    @cached_property
    def replacements(self) -> list[Replacement]:
        """Tries every kind of customer: a new policy for India also takes its gold tier from "every region, gold"."""
        if self.policy is None:
            return []
        afterwards = [*self.others, self.policy]
        replaced = dict.fromkeys(
            policy_versions.closest(self.in_force, region, tier)
            for region in Region
            for tier in sorted({STANDARD_TIER, *(policy.tier for policy in afterwards)})
            if region != Region.ANY and policy_versions.closest(afterwards, region, tier) is self.policy
        )
        if self.previous:
            replaced[self.previous] = None  # even if closer policies hide it from everyone
        return [Replacement(old, figures.changes(old, self.policy)) for old in replaced]

    @property
    def replaced_ids(self) -> list[int]:
        return sorted(replaced.policy.pk for replaced in self.replacements if replaced.policy)

    @property
    def loosened(self) -> list[str]:
        changes = (change for replaced in self.replacements for change in replaced.changes)
        return list(dict.fromkeys(change.label for change in changes if change.is_looser))

    @property
    def is_stale(self) -> bool:
        return (self.replaced_ids, self.document) != (self.draft.base_policy_ids, self.draft.base_document)

    @property
    def changes_text(self) -> bool:
        old, draft = self.document, self.draft
        return old is None or (old.markdown.strip(), old.region) != (draft.markdown.strip(), draft.document_region)

    @property
    def changes_figures(self) -> bool:
        old = self.previous
        return bool(self.policy) and not (
            old and (figures.of(old), old.document) == (self.draft.figures, self.document)
        )

    @property
    def is_empty(self) -> bool:
        return not (self.changes_text or self.changes_figures)

    @property
    def also_citing(self) -> list[Policy]:
        return [policy for policy in self.others if policy.document.doc_id == self.draft.doc_id]

    @cached_property
    def warnings(self) -> list[str]:
        citing = [self.policy, *self.also_citing] if self.policy else self.also_citing
        return disagreements.find(self.draft.markdown, self.draft.document_region, citing)

    @cached_property
    def coverage(self) -> list[clauses.Clause]:
        """Under the draft's own policy or, for a draft of text alone, under those that cite it."""
        return clauses.of(self.draft.markdown, [self.policy] if self.policy else self.also_citing)

    @property
    def only_quoted(self) -> list[clauses.Clause]:
        return [clause for clause in self.coverage if clause.coverage == clauses.Coverage.QUOTED]

    @property
    def text_diff(self) -> list[tuple[str, str]]:
        """Each changed line and its neighbours, marked "+", "-" or " "."""
        old, new = (
            [line for line in text.strip().splitlines() if line.strip()]
            for text in (self.document.markdown if self.document else "", self.draft.markdown)
        )
        lines = list(difflib.unified_diff(old, new, n=1))[2:]
        return [(line[0], line[1:]) for line in lines if line[0] != "@"]
