"""The overview: figures, charts, budget and kill switches."""
