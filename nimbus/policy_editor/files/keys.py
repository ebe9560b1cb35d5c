"""The keys of a policy file. A figure's key is its name, but for a sum, which is in rupees."""

from nimbus.policy_editor import figures

FIGURES = {name.replace("_paise", "_inr"): name for name in figures.LABELS}
ALL = ("region", "tier", *FIGURES, "rules", "text")
