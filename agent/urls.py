from django.urls import URLPattern, path

from agent import guest_api, widget
from agent.api import Confirmations, Conversation, Conversations, Messages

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
pages: list[URLPattern] = []
public = [path("widget.js", widget.script, name="widget")]
