"""The check in code on a sentence or two of a model's own words, before a customer sees them.

Length, characters and figures are checked exactly. Meaning is only screened, by a word list, and a promise can be
made without any listed word: passing this check alone does not make a text safe to show.
"""

from agent.output_check.check import Known, objection

__all__ = ["Known", "objection"]
