from allauth.account.decorators import secure_admin_login
from csp.decorators import csp_update
from django.contrib import admin
from django.urls import include, path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from agent import api as agent
from approvals import api as approvals
from nimbus import views
from refunds import api as refunds
from tenants.api import audit

admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

api_docs = csp_update({"style-src": ["'self'", "'unsafe-inline'"]})(
    SpectacularSwaggerSplitView.as_view(url_name="openapi")
)

api = [
    path("openapi.json", SpectacularJSONAPIView.as_view(), name="openapi"),
    path("orders", refunds.Orders.as_view()),
    path("refunds", refunds.Refunds.as_view()),
    path("sandbox/payouts", refunds.SandboxPayouts.as_view()),
    path("audit", audit.AuditEvents.as_view()),
    path("conversations", agent.Conversations.as_view()),
    path("conversations/<session_id>", agent.Conversation.as_view()),
    path("conversations/<session_id>/messages", agent.Messages.as_view()),
    path("conversations/<session_id>/confirmations", agent.Confirmations.as_view()),
    path("tenants/<slug:slug>/approvals", approvals.Approvals.as_view()),
    path("tenants/<slug:slug>/approvals/<packet_id>/decisions", approvals.Decisions.as_view()),
]

urlpatterns = [
    path("healthz", views.healthz),
    path("api/v1/", include(api)),
    path("api/docs", api_docs),
    path("accounts/", include("allauth.account.urls")),
    path("admin/", admin.site.urls),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error
