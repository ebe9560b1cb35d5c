from django import template

from tenants import rupees

register = template.Library()
register.filter("rupees", rupees.display)
