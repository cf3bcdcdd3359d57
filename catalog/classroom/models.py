"""What outlives a process: rooms, their polls, and votes."""

from django.db import models

from catalog.core.fair_shares import NETWORK_LENGTH


class Room(models.Model):
    polls: "models.Manager[Poll]"

    code = models.CharField(max_length=6, unique=True)
    key_digest = models.CharField(max_length=64)
    """Of the host's key, which is itself never stored."""
    expires = models.DateTimeField(db_index=True)
    ended = models.BooleanField(default=False)
    seq = models.PositiveIntegerField(default=1)
    """Rises with every change, so that of two states the newer is known."""
    address = models.TextField()
    questions = models.JSONField(default=list)
    """The questions of the run at that address, without their choices."""
    detour = models.JSONField(null=True)
    """The race or the challenge that is on screen in place of that run."""
    lesson = models.JSONField(null=True)
    """The outline of the lesson that is being taught, for the host."""
    network = models.CharField(max_length=NETWORK_LENGTH, default="")
    """Where it was opened from."""

    def __str__(self) -> str:
        return self.code


class Poll(models.Model):
    """One round of voting on one question."""

    class Status(models.TextChoices):
        OPEN = "open"
        CLOSED = "closed"
        TALLIED = "tallied"  # the votes are shown, but not yet the answer
        REVEALED = "revealed"

    votes: "models.Manager[Vote]"

    room = models.ForeignKey(Room, models.CASCADE, related_name="polls")
    number = models.PositiveSmallIntegerField()
    round = models.PositiveSmallIntegerField(default=1)
    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN)
    on_screen = models.BooleanField(default=True)
    asked = models.DateTimeField(auto_now_add=True)
    address = models.TextField()
    question = models.TextField()
    choices = models.JSONField()
    reasons = models.JSONField(default=list)
    right = models.PositiveSmallIntegerField(null=True)
    also_right = models.JSONField(default=list)
    """A find-the-fault can accept several steps."""

    class Meta:
        ordering = ("number", "round")
        constraints = (
            models.UniqueConstraint(fields=("room", "number", "round"), name="one_of_each_round"),
        )

    def __str__(self) -> str:
        return self.question

    @property
    def shows_votes(self) -> bool:
        return self.status in (self.Status.TALLIED, self.Status.REVEALED)

    def tally(self) -> list[int]:
        counts = dict(self.votes.values_list("choice").annotate(models.Count("id")))
        return [counts.get(index, 0) for index in range(len(self.choices))]


class Vote(models.Model):
    poll = models.ForeignKey(Poll, models.CASCADE, related_name="votes")
    voter = models.CharField(max_length=32)
    choice = models.PositiveSmallIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("voter", "poll"), name="one_vote_each"),)

    def __str__(self) -> str:
        return f"choice {self.choice}"
