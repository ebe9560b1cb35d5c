from django.urls import path

from nimbus.onboarding import accept_invitation, checklist, team_pages
from nimbus.onboarding import settings_pages as views

pages = [
    path("settings/", checklist.show, name="checklist"),
    path("settings/team/", team_pages.index, name="team"),
    path("settings/team/<int:user_id>/", team_pages.member, name="member"),
    path("settings/team/invitations/<str:invitation_id>/again/", team_pages.invite_again, name="invite_again"),
    path("settings/team/invitations/<str:invitation_id>/withdraw/", team_pages.withdraw, name="withdraw"),
    path("settings/hours/", views.hours, name="hours"),
    path("settings/returns/", views.returns, name="returns"),
    path("settings/widget/", views.widget, name="widget"),
    path("settings/keys/", views.keys, name="keys"),
    path("settings/keys/<str:prefix>/permissions/", views.set_key_permissions, name="set_key_permissions"),
    path("settings/keys/<str:prefix>/revoke/", views.revoke_key, name="revoke_key"),
    path("settings/gateway/", views.gateway, name="gateway"),
    path("settings/claude/", views.claude, name="claude"),
    path("settings/claude/words/", views.own_words, name="own_words"),
    path("settings/claude/remove/", views.remove_claude_key, name="remove_claude_key"),
]
public = [path("invitations/<slug:slug>/<str:token>/", accept_invitation.invitation, name="invitation")]
