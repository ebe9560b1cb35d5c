from django.urls import URLPattern, path

from agent.api import Confirmations, Conversation, Conversations, Messages

api = [
    path("conversations", Conversations.as_view()),
    path("conversations/<str:session_id>", Conversation.as_view()),
    path("conversations/<str:session_id>/messages", Messages.as_view()),
    path("conversations/<str:session_id>/confirmations", Confirmations.as_view()),
]
pages: list[URLPattern] = []
public: list[URLPattern] = []
