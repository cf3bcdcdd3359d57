"""Lessons: prose around runs, with questions, and challenges that the simulator marks."""
