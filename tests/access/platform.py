from tests.access.table import EVERY_ROLE, FINANCE, CustomerApi, MerchantApi, Operator, Public, SignedIn, StaffApi

PUBLIC_ACCOUNT_PAGES = """
    account_login account_logout account_inactive account_signup account_email_verification_sent
    account_reset_password account_reset_password_done account_reset_password_from_key_done
    account_confirm_login_code mfa_authenticate
"""
OWN_ACCOUNT_PAGES = """
    account_reauthenticate account_request_reauthentication_code account_confirm_reauthentication_code
    account_email account_change_password account_set_password
    mfa_index mfa_reauthenticate mfa_activate_totp mfa_deactivate_totp
    mfa_view_recovery_codes mfa_generate_recovery_codes mfa_download_recovery_codes
"""


def conversation(world):
    return {"session_id": world.suresh.id}


RULES = [
    Public("healthz"),
    Public("readyz"),
    Public("metrics"),
    Public("openapi"),
    Public("api/docs"),
    Operator("admin/"),
    *map(Public, PUBLIC_ACCOUNT_PAGES.split()),
    Public("account_confirm_email", args=lambda world: {"key": "unknown"}),
    Public("account_reset_password_from_key", args=lambda world: {"uidb36": "1", "key": "unknown"}),
    *map(SignedIn, OWN_ACCOUNT_PAGES.split()),
    MerchantApi("api/v1/audit"),
    MerchantApi("api/v1/orders", method="post"),
    MerchantApi("api/v1/orders"),
    MerchantApi("api/v1/quotes", method="post"),
    MerchantApi("api/v1/refunds"),
    MerchantApi("api/v1/sandbox/payouts"),
    CustomerApi("api/v1/conversations", method="post"),
    CustomerApi("api/v1/conversations/<str:session_id>", args=conversation),
    CustomerApi("api/v1/conversations/<str:session_id>/events", args=conversation),
    CustomerApi("api/v1/conversations/<str:session_id>/messages", method="post", args=conversation),
    CustomerApi("api/v1/conversations/<str:session_id>/confirmations", method="post", args=conversation),
    CustomerApi("api/v1/conversations/<str:session_id>/rating", method="post", args=conversation),
    StaffApi("api/v1/tenants/<slug:slug>/approvals", EVERY_ROLE),
    StaffApi(
        "api/v1/tenants/<slug:slug>/approvals/<str:packet_id>/decisions",
        FINANCE,
        method="post",
        args=lambda world: {"packet_id": world.packet_id},
    ),
]
