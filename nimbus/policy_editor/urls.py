from django.urls import path

from nimbus.policy_editor import drafting, published
from nimbus.policy_editor.coverage import pages as coverage
from nimbus.policy_editor.files import pages as files

pages = [
    path("policy/", published.index, name="index"),
    path("policy/search/", published.search, name="search"),
    path("policy/clauses/", coverage.report, name="by_clause"),
    path("policy/versions/<int:policy_id>/", published.version, name="version"),
    path("policy/versions/<int:policy_id>/policy.yaml", files.download, name="download"),
    path("policy/documents/<int:document_id>/", published.document, name="document"),
    path("policy/new/", drafting.start, name="start"),
    path("policy/new/from/", files.start_from, name="start_from"),
    path("policy/documents/new/", drafting.start, {"is_document": True}, name="start_document"),
    path("policy/drafts/<slug:draft_id>/", drafting.show, name="draft"),
    path("policy/drafts/<slug:draft_id>/edit/", drafting.edit, name="edit"),
    path("policy/drafts/<slug:draft_id>/rules/<slug:claim>/", drafting.sentence, name="sentence"),
    path("policy/drafts/<slug:draft_id>/what-if.csv", drafting.moves_csv, name="moves"),
    path("policy/drafts/<slug:draft_id>/catch-up/", drafting.catch_up, name="catch_up"),
    path("policy/drafts/<slug:draft_id>/propose/", drafting.propose, name="propose"),
    path("policy/drafts/<slug:draft_id>/publish/", drafting.publish, name="publish"),
    path("policy/drafts/<slug:draft_id>/discard/", drafting.discard, name="discard"),
]
