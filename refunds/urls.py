from django.urls import URLPattern, path

from refunds import api as views

api = [
    path("orders", views.Orders.as_view()),
    path("refunds", views.Refunds.as_view()),
    path("sandbox/payouts", views.SandboxPayouts.as_view()),
]
pages: list[URLPattern] = []
public: list[URLPattern] = []
