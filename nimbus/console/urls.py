from django.urls import path

from nimbus.console import conversations, entrance, mail, refunds

pages = [
    path("refunds/", refunds.index, name="refunds"),
    path("refunds/new/", refunds.raise_by_hand, name="raise"),
    path("refunds/new/preview/", refunds.foretell, name="foretell"),
    path("refunds/<str:refund_id>/", refunds.detail, name="refund"),
    path("refunds/<str:refund_id>/transcript/", conversations.transcript, name="transcript"),
    path("refunds/<str:refund_id>/trace/", conversations.trace, name="trace"),
    path("mail/", mail.index, name="mail"),
    path("mail/<str:email_id>/", mail.detail, name="email"),
]
public = [
    path("", entrance.home, name="home"),
    path("accounts/demo/", entrance.demo_sign_in, name="demo_sign_in"),
]
