"""A class for a term: its roster, its students' codes, its homework and its marks."""
