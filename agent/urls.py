from django.urls import path

from agent.chat import email_link, guest_api, install_page, waits_api, widget
from agent.chat.api import Confirmations, Conversation, Conversations, Events, Messages, Rating, SignOut
from agent.inbox import views

api = [
    path("conversations", Conversations.as_view()),
    path("conversations/<str:session_id>", Conversation.as_view()),
    path("conversations/<str:session_id>/events", Events.as_view()),
    path("conversations/<str:session_id>/messages", Messages.as_view()),
    path("conversations/<str:session_id>/confirmations", Confirmations.as_view()),
    path("conversations/<str:session_id>/attachments", waits_api.Attachments.as_view(), name="attachments"),
    path("conversations/<str:session_id>/attachments/<str:photo_id>", waits_api.Attachment.as_view()),
    path("conversations/<str:session_id>/payout_details", waits_api.PayoutDetails.as_view()),
    path("conversations/<str:session_id>/rating", Rating.as_view()),
    path("sign_out", SignOut.as_view()),
    path("widget/<slug:slug>", guest_api.Widget.as_view()),
    path("widget/<slug:slug>/questions", guest_api.Questions.as_view()),
    path("widget/<slug:slug>/codes", guest_api.Codes.as_view()),
    path("widget/<slug:slug>/tokens", guest_api.Tokens.as_view()),
]
pages = [
    path("inbox/", views.index, name="inbox"),
    path("inbox/widget/", install_page.page, name="embedding"),
    path("inbox/<str:case_id>/", views.detail, name="case"),
    path("inbox/<str:case_id>/messages/", views.poll, name="case_messages"),
    path("inbox/<str:case_id>/take-over/", views.take_over, name="take_over"),
    path("inbox/<str:case_id>/assign/", views.assign, name="assign"),
    path("inbox/<str:case_id>/reply/", views.reply, name="reply"),
    path("inbox/<str:case_id>/close/", views.close, name="close_case"),
]
public = [
    path("widget.js", widget.script, name="widget"),
    path("chat/<slug:slug>/<slug:refund_id>", email_link.page, name="chat_page"),
]
