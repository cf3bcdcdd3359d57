"""The threads that do the classroom's work."""

from catalog.core.pools import Pool

db_pool = Pool(1, "classroom-db")
"""Reads and writes rooms and votes, in the order asked."""
render_pool = Pool(2, "classroom-render")
"""Simulate runs and draw pages, so that no vote waits behind that."""
