from allauth.account.decorators import secure_admin_login
from csp.decorators import csp_update
from django.contrib import admin
from django.urls import include, path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from agent import urls as agent
from approvals import urls as approvals
from integrations import urls as integrations
from nimbus.console import urls as console
from nimbus.onboarding import urls as onboarding
from nimbus.operations import views as operations
from nimbus.policy_editor import urls as policy
from nimbus.privacy import urls as privacy
from nimbus.runtime import error_pages
from refunds import urls as refunds
from refunds.imports import urls as imports
from tenants.api import audit

admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

api_docs = csp_update({"style-src": ["'self'", "'unsafe-inline'"]})(
    SpectacularSwaggerSplitView.as_view(url_name="openapi")
)

api = [
    path("openapi.json", SpectacularJSONAPIView.as_view(), name="openapi"),
    path("audit", audit.AuditEvents.as_view()),
    *refunds.api,
    *approvals.api,
    *agent.api,
    *integrations.api,
]

console_pages = [
    path("", include((console.pages, "console"))),
    path("", include((approvals.pages, "approvals"))),
    path("", include((agent.pages, "agent"))),
    path("", include((refunds.pages, "refunds"))),
    path("", include((imports.pages, "imports"))),
    path("", include((onboarding.pages, "onboarding"))),
    path("", include((integrations.pages, "integrations"))),
    path("", include((policy.pages, "policy"))),
    path("", include((privacy.pages, "privacy"))),
]

urlpatterns = [
    path("healthz", operations.healthz),
    path("readyz", operations.readyz),
    path("metrics", operations.prometheus),
    path("api/v1/", include(api)),
    path("api/docs", api_docs),
    path("accounts/", include("allauth.account.urls")),
    path("accounts/2fa/", include("allauth.mfa.urls")),
    path("admin/", admin.site.urls),
    path("console/<slug:slug>/", include(console_pages)),
    path("demo/", include("nimbus.demo.urls")),
    *console.public,
    *onboarding.public,
    *agent.public,
    *integrations.public,  # before the route that other gateways' webhooks share
    *refunds.public,
]

handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = error_pages.not_found
handler500 = error_pages.server_error
