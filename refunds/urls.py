from django.urls import path

from refunds.api import orders, refunds
from refunds.finance.pages import books, exceptions
from refunds.payouts import webhooks

api = [
    path("orders", orders.Orders.as_view()),
    path("sandbox/payouts", refunds.SandboxPayouts.as_view()),
]
pages = [
    path("exceptions/", exceptions.index, name="exceptions"),
    path("exceptions/refunds/<str:refund_id>/", exceptions.detail, name="exception"),
    path("exceptions/refunds/<str:refund_id>/settle", exceptions.settle, name="settle"),
    path("exceptions/cases/<str:case_id>", exceptions.handle_case, name="handle_case"),
    path("reconciliation/", books.show, name="reconciliation"),
    path("reconciliation/run", books.run, name="reconcile"),
    path("reconciliation/refunds.csv", books.export_csv, name="accounts_export"),
    path("reconciliation/items.csv", books.export_items_csv, name="items_export"),
    path("reconciliation/<str:run_id>/", books.show, name="reconciliation_run"),
]
public = [path("webhooks/<slug:gateway>/<slug:slug>", webhooks.receive)]
