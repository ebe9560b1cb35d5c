from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def mail_server_is_set() -> bool:
    return bool(settings.NIMBUS_SENDS_MAIL)
