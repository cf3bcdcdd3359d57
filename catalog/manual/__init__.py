"""The pages under docs/, served in the site."""
