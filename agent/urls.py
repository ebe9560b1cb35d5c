from django.urls import path

from agent.chat import embedding, guest_api, inbox, widget
from agent.chat.api import Confirmations, Conversation, Conversations, Messages

api = [
    path("conversations", Conversations.as_view()),
    path("conversations/<str:session_id>", Conversation.as_view()),
    path("conversations/<str:session_id>/messages", Messages.as_view()),
    path("conversations/<str:session_id>/confirmations", Confirmations.as_view()),
    path("widget/<slug:slug>", guest_api.Widget.as_view()),
    path("widget/<slug:slug>/questions", guest_api.Questions.as_view()),
    path("widget/<slug:slug>/codes", guest_api.Codes.as_view()),
    path("widget/<slug:slug>/tokens", guest_api.Tokens.as_view()),
]
pages = [
    path("inbox/", inbox.index, name="inbox"),
    path("inbox/widget/", embedding.page, name="embedding"),
    path("inbox/<str:case_id>/", inbox.detail, name="case"),
    path("inbox/<str:case_id>/messages/", inbox.poll, name="case_messages"),
    path("inbox/<str:case_id>/take-over/", inbox.take_over, name="take_over"),
    path("inbox/<str:case_id>/reply/", inbox.reply, name="reply"),
    path("inbox/<str:case_id>/close/", inbox.close, name="close_case"),
]
public = [path("widget.js", widget.script, name="widget")]
