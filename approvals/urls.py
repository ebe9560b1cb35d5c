from django.urls import URLPattern, path

from approvals.api import Approvals, Decisions

api = [
    path("tenants/<slug:slug>/approvals", Approvals.as_view()),
    path("tenants/<slug:slug>/approvals/<str:packet_id>/decisions", Decisions.as_view()),
]
pages: list[URLPattern] = []
