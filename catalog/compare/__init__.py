"""The comparison of patterns, their records on bad days, and the race."""
