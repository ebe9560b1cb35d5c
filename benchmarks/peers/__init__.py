"""The same refund on Nimbus, LangGraph and a bare SDK loop, side by side."""
