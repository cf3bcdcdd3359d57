"""Homework's limits, which docs/homework.md states."""

from catalog.core.rate_limits import Limit

CODE_LENGTH = 10
RECEIPT_LENGTH = 16
TITLE_LENGTH = 100
NOTE_LENGTH = 2000
NAME_LENGTH = 80
ANSWER_LENGTH = 50_000
QUESTION_LENGTH = 2000
COMMENT_LENGTH = 2000
POINTS = 10
"""What a task is worth until its instructor says otherwise."""
MOST_POINTS = 1000
TASKS = 200
"""In one homework. Only written questions could pass it."""
MARK_CHANGES = 200
"""To one student's mark for one task."""
ASSISTANTS = 100

DAYS_AHEAD = 366
DAYS_KEPT = 180
"""After the deadline."""
MOST_DAYS_KEPT = 1827
"""From today, when an instructor keeps a homework or a class longer: five years."""
DAYS_WARNED = 60
DAYS_REMINDED = 30
"""Before either is deleted: on the instructor's pages, and in their calendar."""
PLAYING_MINUTES = 30
"""Code that was handed in on time, and played longer than this after the deadline, is noted."""

HOMEWORKS = 10_000
NETWORK_HOMEWORKS = 1000
"""Set from one address."""
PLACES = 2000
"""In one homework, for the first students from each address, if they hand something in."""
PLACE_BYTES = 500_000
"""What a student with a place can store, whatever anybody else does."""
HOMEWORK_BYTES = 250_000_000
"""Once a homework holds this, it takes only what fits in its students' places."""
EMPTY_ENTRIES = 5000
"""Students in one homework who have handed nothing in."""
HAND_INS = 100
"""Of one task, by one student."""
KEPT_RUN_BYTES = 300_000
"""For the runs of one hand-in."""
ALL_KEPT_RUNS_BYTES = 5_000_000_000
STORED_BYTES = 2_000_000_000
"""Once all hand-ins hold this, no homework may pass HOMEWORK_BYTES."""

SETTINGS = Limit("homeworks have been set from your network", 60, 3600)
"""So many at once, earned back in so many seconds, for each address."""
STUDENT_WORK = Limit("hand-ins in a minute", 60, 60)
"""Hand-ins and openings of their runs, for each student: a whole class may share an address."""
