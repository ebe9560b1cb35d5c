"""The routes for a merchant's server."""
