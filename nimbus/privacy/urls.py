from django.urls import path

from nimbus.privacy import views

pages = [
    path("privacy/", views.index, name="index"),
    path("privacy/find/", views.find, name="find"),
    path("privacy/retention/", views.set_retention, name="retention"),
    path("privacy/customers/<str:customer_id>/", views.detail, name="customer"),
    path("privacy/customers/<str:customer_id>/export/", views.export, name="export"),
    path("privacy/customers/<str:customer_id>/erase/", views.erase, name="erase"),
]
