from django.urls import path

from refunds.imports import views

pages = [
    path("imports/", views.upload, name="upload"),
    path("imports/<slug:upload_id>/", views.detail, name="detail"),
    path("imports/<slug:upload_id>/check", views.check, name="check"),
    path("imports/<slug:upload_id>/start", views.start, name="start"),
    path("imports/<slug:upload_id>/discard", views.discard, name="discard"),
    path("imports/<slug:upload_id>/rows.csv", views.remarks, name="remarks"),
]
