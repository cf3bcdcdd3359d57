"""A class's limits, which docs/classes.md states."""

from catalog.core.rate_limits import Limit

PERSONAL_CODE_LENGTH = 12
"""57 bits. So wrong guesses need no limit, which would shut out a class that shares an address."""
MEMBERS = 2000
"""In one class, with those who have left. Each has a place in its homework."""
CELL_LENGTH = 255
"""Of a name, an id or a section in a roster."""
WORKBOOK_BYTES = 20_000_000
"""Unpacked."""
ROSTER_LINES = 20_000
ROSTER_COLUMNS = 2000

DAYS_KEPT = 366
"""At least, from the day that it is made."""
CLASSES = 2000
NETWORK_CLASSES = 200
"""Made from one address."""

MAKINGS = Limit("classes have been made from your network", 60, 3600)
