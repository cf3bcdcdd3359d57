"""A student's own loop, run against the stand-in model and a world's tools."""
