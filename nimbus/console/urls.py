from django.urls import path

from nimbus.console import controls, landing, mail
from nimbus.console.audit import chain, exports
from nimbus.console.audit import views as audit
from nimbus.console.chats import views as chats
from nimbus.console.orders import views as orders
from nimbus.console.overview import views as overview
from nimbus.console.refunds import conversations, raising
from nimbus.console.refunds import views as refunds

pages = [
    path("overview/", overview.show, name="overview"),
    path("overview/conversations/", overview.conversations, name="endings"),
    path("overview/switches/", overview.switch, name="switch"),
    path("overview/alerts/<str:case_id>/close/", overview.close_alert, name="close_alert"),
    path("controls/", controls.show, name="controls"),
    path("controls/change/", controls.change, name="change_controls"),
    path("controls/decide/", controls.decide, name="decide_controls"),
    path("audit/", audit.index, name="audit"),
    path("audit/chain/", chain.check, name="chain"),
    path("audit/events.csv", exports.events_csv, name="export_events"),
    path("audit/chain.jsonl", exports.chain_jsonl, name="export_chain"),
    path("audit/packets.csv", exports.packets_csv, name="export_packets"),
    path("audit/packets.jsonl", exports.packets_jsonl, name="export_revisions"),
    path("refunds.csv", exports.refunds_csv, name="export_refunds"),
    path("refunds/", refunds.index, name="refunds"),
    path("refunds/new/", raising.raise_by_hand, name="raise"),
    path("refunds/new/preview/", raising.preview, name="preview_refund"),
    path("refunds/<str:refund_id>/", refunds.detail, name="refund"),
    path("refunds/<str:refund_id>/transcript/", conversations.transcript, name="transcript"),
    path("refunds/<str:refund_id>/trace/", conversations.trace, name="trace"),
    path("orders/", orders.index, name="orders"),
    path("orders/view/", orders.detail, name="order"),
    path("chats/", chats.index, name="chats"),
    path("chats/<str:session_id>/", chats.detail, name="conversation"),
    path("chats/<str:session_id>/transcript/", conversations.chat, name="chat"),
    path("mail/", mail.index, name="mail"),
    path("mail/<str:email_id>/", mail.detail, name="email"),
]
public = [
    path("", landing.home, name="home"),
    path("accounts/demo/", landing.demo_sign_in, name="demo_sign_in"),
]
