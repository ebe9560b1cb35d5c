"""The console pages that span packages, and the navigation around every page."""
