"""One process by default. `REDIS_URL` makes it production. docs/running.md lists the variables."""

import logging
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.http.request import split_domain_port

from nimbus import environment as env

# Nimbus

REDIS_URL = env.url("REDIS_URL", "redis", "rediss")
if REDIS_URL:
    env.require("NIMBUS_SECRET_KEY", "NIMBUS_VAULT_KEYS", "NIMBUS_BASE_URL", because="REDIS_URL is set")

NIMBUS_DATA_DIR = env.data_dir()
NIMBUS_VAULT_KEYS = env.vault_keys(NIMBUS_DATA_DIR)
NIMBUS_BASE_URL = env.url("NIMBUS_BASE_URL", "https", "http", default="http://127.0.0.1:8000").rstrip("/")
NIMBUS_ANTHROPIC_API_KEY = env.text("NIMBUS_ANTHROPIC_API_KEY")
NIMBUS_ANTHROPIC_BASE_URL = env.url("NIMBUS_ANTHROPIC_BASE_URL", "https", "http", default="https://api.anthropic.com")
NIMBUS_RAZORPAY_BASE_URL = env.url("NIMBUS_RAZORPAY_BASE_URL", "https", "http", default="https://api.razorpay.com")
NIMBUS_STRIPE_BASE_URL = env.url("NIMBUS_STRIPE_BASE_URL", "https", "http", default="https://api.stripe.com")
NIMBUS_SHOPIFY_BASE_URL = env.url("NIMBUS_SHOPIFY_BASE_URL", "https", "http")  # in place of each shop's own address
NIMBUS_SLACK_BASE_URL = env.url("NIMBUS_SLACK_BASE_URL", "https", "http", default="https://hooks.slack.com")
NIMBUS_PRIVATE_HOSTS = env.text("NIMBUS_PRIVATE_HOSTS").lower().replace(",", " ").split()
NIMBUS_MCP_TRANSPORT = env.one_of("NIMBUS_MCP_TRANSPORT", "memory", "stdio")
NIMBUS_METRICS_TOKEN = env.text("NIMBUS_METRICS_TOKEN")
NIMBUS_LOG_FORMAT = env.one_of("NIMBUS_LOG_FORMAT", *(("json", "plain") if REDIS_URL else ("plain", "json")))
NIMBUS_REDIS_TIMEOUTS: dict[str, Any] = {"socket_connect_timeout": 2, "socket_timeout": 5}
NIMBUS_PROBE_PATHS = ("/healthz", "/readyz", "/metrics")  # asked from behind the proxy, by any name and without TLS
NIMBUS_DEMO = False  # only `nimbus demo` turns this on

_BASE = urlsplit(NIMBUS_BASE_URL)
NIMBUS_IS_PUBLIC = not env.is_loopback(_BASE.hostname or "")

# Django

SECRET_KEY = env.secret("NIMBUS_SECRET_KEY", NIMBUS_DATA_DIR)
SECRET_KEY_FALLBACKS = env.text("NIMBUS_OLD_SECRET_KEYS").split()
if REDIS_URL and NIMBUS_IS_PUBLIC:
    env.refuse_generated(NIMBUS_DATA_DIR, secret_key=SECRET_KEY, vault_key=NIMBUS_VAULT_KEYS[0])
DEBUG = False
ROOT_URLCONF = "nimbus.urls"
DATABASES = {"default": env.database(NIMBUS_DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("hi", "Hindi"), ("hi-latn", "Hinglish"), ("ta", "Tamil")]
TIME_ZONE = "Asia/Kolkata"

INSTALLED_APPS = [
    "nimbus",
    "integrations",
    "agent",
    "approvals",
    "refunds",
    "tenants",
    "unfold",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django_htmx",
    "template_partials",
    "rest_framework",
    "rest_framework_api_key",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "nimbus.runtime.middleware.ReleaseConnection",
    "nimbus.runtime.middleware.ProbesUnderAnyHost",
    "nimbus.operations.proxies.NoteIgnoredProxy",
    "django.middleware.security.SecurityMiddleware",
    "nimbus.runtime.middleware.ServeStaticFiles",
    "csp.middleware.CSPMiddleware",
    "nimbus.runtime.middleware.RefuseNul",
    "nimbus.runtime.middleware.RefuseExposedDemo",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "nimbus.runtime.middleware.AdminAcrossTenants",
]

# The wheel carries the templates inside this package; a checkout keeps them beside it.
_PACKAGE = Path(__file__).resolve().parent
_TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "nimbus.console.navigation.page_frame",
            ],
        },
    }
]

STATIC_URL = "/static/"
SERVESTATIC_USE_FINDERS = True  # served from the packages, so there is no collectstatic step

_CACHE = "django.core.cache.backends"
if REDIS_URL:
    _OPTIONS = {"pool_class": "nimbus.runtime.redis_pool.SharedPool", **NIMBUS_REDIS_TIMEOUTS}
    _REDIS = {"BACKEND": f"{_CACHE}.redis.RedisCache", "LOCATION": REDIS_URL, "OPTIONS": _OPTIONS}
    CACHES: dict[str, Any] = {
        # django-allauth keeps lockouts in the default cache, and they must hold while Redis is down.
        "default": {
            "BACKEND": f"{_CACHE}.db.DatabaseCache",
            "LOCATION": "tenants_signincache",
            "OPTIONS": {"MAX_ENTRIES": 1_000_000},  # a full cache drops live entries
        },
        "tenants": _REDIS,
        "heartbeats": {**_REDIS, "KEY_PREFIX": "pulse"},
        "nudges": {**_REDIS, "KEY_PREFIX": "nudge"},
    }
else:
    CACHES = {
        "default": {"BACKEND": f"{_CACHE}.locmem.LocMemCache"},
        "tenants": {"BACKEND": f"{_CACHE}.locmem.LocMemCache"},  # with no LOCATION, the two share one store
        "heartbeats": {"BACKEND": f"{_CACHE}.filebased.FileBasedCache", "LOCATION": str(NIMBUS_DATA_DIR / "pulses")},
        "nudges": {"BACKEND": f"{_CACHE}.locmem.LocMemCache", "LOCATION": "nudges", "OPTIONS": {"MAX_ENTRIES": 10_000}},
    }

# Logs

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A client's mistake is answered, not logged.
        "django.request": {"level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
    },
}
if NIMBUS_LOG_FORMAT == "json":
    MIDDLEWARE.insert(MIDDLEWARE.index("csp.middleware.CSPMiddleware"), "nimbus.operations.tracing.LogRequests")
    LOGGING["formatters"]["json"] = {"()": "nimbus.operations.logs.JsonFormatter"}
    LOGGING["handlers"]["stderr"]["formatter"] = "json"
    LOGGING["loggers"] |= {
        "django_structlog": {"level": "INFO"},
        "uvicorn": {"handlers": [], "level": "WARNING", "propagate": True},
        # These would repeat `request_failed` and `task_failed`.
        "django.request": {"level": "CRITICAL"},
        "celery.app.trace": {"level": "CRITICAL"},
    }
DJANGO_STRUCTLOG_STATUS_START_LOG_LEVEL = DJANGO_STRUCTLOG_CELERY_TASK_START_LOG_LEVEL = logging.DEBUG
DJANGO_STRUCTLOG_STATUS_4XX_LOG_LEVEL = logging.INFO
DJANGO_STRUCTLOG_IP_LOGGING_ENABLED = False
DJANGO_STRUCTLOG_USER_ID_FIELD = None

# Security

ALLOWED_HOSTS = [split_domain_port(_BASE.netloc)[0], "127.0.0.1", "localhost", "[::1]"]
CSRF_TRUSTED_ORIGINS = [f"{_BASE.scheme}://{_BASE.netloc}"]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _BASE.scheme == "https"
if REDIS_URL and NIMBUS_IS_PUBLIC and _BASE.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT, SECURE_SSL_HOST = True, _BASE.netloc
    SECURE_REDIRECT_EXEMPT = [f"^{path[1:]}$" for path in NIMBUS_PROBE_PATHS]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
CSRF_FAILURE_VIEW = "nimbus.runtime.error_pages.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 1_000_000
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

# Sign-in

AUTH_USER_MODEL = "tenants.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 12}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_REDIRECT_URL = "/"
ACCOUNT_ADAPTER = "tenants.access.sign_in.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_MAX_EMAIL_ADDRESSES = 1  # with a new address, whoever raised a refund could approve it
MFA_ADAPTER = "tenants.access.sign_in.MfaAdapter"
MFA_TOTP_ISSUER = "Nimbus"
MFA_ALLOW_UNVERIFIED_EMAIL = True  # nobody signs up: an owner or the operator gives each address

# Mail

_EMAIL_URL = env.url("EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl", "smtps")
NIMBUS_SENDS_MAIL = bool(_EMAIL_URL)
vars().update(env.mail_server(_EMAIL_URL))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.sender("NIMBUS_FROM_EMAIL") or f"refunds@{_BASE.hostname}"

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["tenants.api.fields.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "tenants.api.errors.handle",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Nimbus",
    "DESCRIPTION": 'Amounts are integer paise. Errors are `{"error": {"code", "message"}}`.',
    "VERSION": "1",
    "POSTPROCESSING_HOOKS": ["drf_spectacular.hooks.postprocess_schema_enums", "tenants.api.errors.describe"],
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"validatorUrl": None},
    "ENUM_NAME_OVERRIDES": {
        "KindEnum": "refunds.models.Dispute.Kind",
        "CaseKind": "tenants.models.WorkItem.Kind",
        "RefundStatus": "refunds.models.Status",
        "WaitingFor": "refunds.models.WaitingFor.values",
        "DisputeStatus": "refunds.models.Dispute.Status",
        "ShipmentStatus": "refunds.claims.goods.SHIPMENT_STATUSES",
        "ApprovalStatus": "approvals.models.ApprovalPacket.State",
    },
}

UNFOLD = {"SITE_TITLE": "Nimbus admin", "SITE_HEADER": "Nimbus admin", "SITE_URL": "/"}

# Celery. Rows are the truth, so messages need neither results nor late acknowledgement.

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
if REDIS_URL.startswith("rediss://"):  # Celery would otherwise take any certificate
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = (
    # With the broker down, a request must not wait for it: the sweep picks the row up later.
    # It also makes up for a message that dies with its worker, so Redis need not keep track of those.
    {"max_retries": 0, "ack_emulation": False, **NIMBUS_REDIS_TIMEOUTS} if REDIS_URL else {"polling_interval": 0.02}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_POOL = "threads"  # a prefork worker would close its database pool around every task
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_QUEUES: dict[str, Any] = {
    name: {"routing_key": name} for name in ("payments", "notices", "turns", "imports")
}
CELERY_TASK_DEFAULT_QUEUE = "notices"
CELERY_TASK_ROUTES = {
    "refunds.tasks.advance_refund": {"queue": "payments"},
    "approvals.tasks.advance_wait": {"queue": "payments"},
    "tenants.tasks.sweep": {"queue": "payments"},
    "agent.tasks.answer_turn": {"queue": "turns"},
    "refunds.imports.tasks.advance_upload": {"queue": "imports"},
    "refunds.tasks.reconcile": {"queue": "imports"},  # every tenant's is due at once, and may take minutes
    "nimbus.tasks.store_endings": {"queue": "imports"},
}
# In memory, a worker at its prefetch limit would idle for seconds before it looked again.
CELERY_WORKER_PREFETCH_MULTIPLIER = 1 if REDIS_URL else 0
CELERY_BEAT_SCHEDULER = "nimbus.operations.heartbeats:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "tenants.tasks.sweep", "schedule": 5, "options": {"expires": 30}},
    "tidy": {"task": "tenants.tasks.tidy", "schedule": 600, "options": {"expires": 600}},
    "store_endings": {"task": "nimbus.tasks.store_endings", "schedule": 600, "options": {"expires": 600}},
    "tidy_deliveries": {"task": "integrations.tasks.tidy", "schedule": 3600, "options": {"expires": 3600}},
}
