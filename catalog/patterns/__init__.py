"""The home page, and the catalog of patterns."""
