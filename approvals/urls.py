from django.urls import path

from approvals.api import Approvals, Decisions
from approvals.pages import views, waits
from approvals.shop.api import Quotes, RaisingRefunds, Returns

api = [
    path("quotes", Quotes.as_view()),
    path("refunds", RaisingRefunds.as_view()),
    path("refunds/<str:refund_id>/return", Returns.as_view()),
    path("tenants/<slug:slug>/approvals", Approvals.as_view()),
    path("tenants/<slug:slug>/approvals/<str:packet_id>/decisions", Decisions.as_view()),
]
pages = [
    path("", views.queue, name="queue"),
    path("approvals/<str:packet_id>/", views.packet, name="packet"),
    path("approvals/<str:packet_id>/revisions/<int:number>/", views.revision, name="revision"),
    path("approvals/<str:packet_id>/watch/", views.watch, name="watch"),
    path("approvals/<str:packet_id>/approve/", views.approve, name="approve"),
    path("approvals/<str:packet_id>/preview/", views.preview, name="preview"),
    path("approvals/<str:packet_id>/edit/", views.edit, name="edit"),
    path("approvals/<str:packet_id>/reject/", views.reject, name="reject"),
    path("approvals/<str:packet_id>/notes/", views.add_note, name="add_note"),
    path("approvals/<str:packet_id>/ask/", views.ask, name="ask"),
    path("waits/", waits.index, name="waits"),
    path("waits/cases/<str:case_id>/close/", waits.close_case, name="close_order_case"),
    path("waits/<str:wait_id>/", waits.detail, name="wait"),
    path("waits/<str:wait_id>/act/", waits.act, name="end_wait"),
    path("photos/<str:photo_id>/", waits.photo, name="photo"),
]
