from django import template

from tenants import rupees

register = template.Library()
register.filter("rupees", rupees.display)
register.filter("in_words", rupees.in_words)


@register.filter
def micros(amount_micros: float) -> str:
    """A model's cost, which is often less than a paisa."""
    return f"₹{amount_micros / (100 * rupees.MICROS_PER_PAISA):.3f}"
