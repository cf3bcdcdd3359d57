"""Giving a class its marks, and seeing how it is doing."""
