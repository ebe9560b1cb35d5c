"""For whoever runs the platform: health, metrics and logs."""
