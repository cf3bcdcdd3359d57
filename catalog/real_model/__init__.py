"""A real model at an endpoint that the user names."""
