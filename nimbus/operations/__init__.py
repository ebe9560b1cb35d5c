"""For whoever runs the platform: health, metrics, logs, and what production refuses."""
