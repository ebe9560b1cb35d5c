from django.urls import path

from refunds.api import orders, refunds
from refunds.finance.pages import batches, books, exceptions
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
    path("batches/", batches.index, name="batches"),
    path("batches/new", batches.create, name="create_batch"),
    path("batches/<str:batch_id>/", batches.detail, name="batch"),
    path("batches/<str:batch_id>/act", batches.act, name="act_on_batch"),
    path("reconciliation/", books.show, name="reconciliation"),
    path("reconciliation/run", books.run, name="reconcile"),
    path("reconciliation/refunds.csv", books.export_csv, name="accounts_export"),
    path("reconciliation/items.csv", books.export_items_csv, name="items_export"),
    path("reconciliation/<str:run_id>/", books.show, name="reconciliation_run"),
]
public = [path("webhooks/<slug:gateway>/<slug:slug>", webhooks.receive)]
