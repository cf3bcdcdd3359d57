"""A class's limits, which docs/classes.md states."""

from catalog.core.rate_limits import Limit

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

SAVED_BYTES = 10_000_000
"""Of one member's work, which is more than a browser stores."""
SAVED_ITEMS = 1000
FINISHED_TASKS = 5000
ALL_SAVED_BYTES = 5_000_000_000
ASSURED_SAVED_BYTES = 500_000
"""What each member may have even once the server holds ALL_SAVED_BYTES."""
SAVINGS = Limit("saves have come from your devices", 300, 60)
