"""The pages and operations that span packages."""
