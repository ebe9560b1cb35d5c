"""The check on a model's own words before a customer sees them.

There is no end to the ways of saying "you have been paid", so nothing here looks for them. A reply is shown
only if it is made wholly of phrases known to be harmless (`english`, `hindi`, `tamil`), and every figure in
it came from a tool. Refusing a good reply costs a template; passing a bad one misleads someone about money.
"""

from agent.output_check.check import objection
from agent.output_check.grounding import Known

__all__ = ["Known", "objection"]
