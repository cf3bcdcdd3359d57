from django.db import models
from django.utils import timezone

from catalog.workshop import options


class Run(models.Model):
    token = models.CharField(primary_key=True, max_length=40)
    spec = models.TextField()
    """A RunSpec, as JSON."""
    expires = models.DateTimeField(db_index=True)
    owner = models.CharField(max_length=60, default="")
    """Whose share of the store it takes."""
    size = models.PositiveIntegerField(default=options.RUN_BYTES)
    used = models.DateTimeField(default=timezone.now)
    """This and the size are brought up to date at each sweep."""


class JournalEntry(models.Model):
    """One POST to a run. Its number is unique, which is how processes agree on the order."""

    pk = models.CompositePrimaryKey("run", "number")
    run = models.ForeignKey(Run, models.CASCADE, db_index=False)
    number = models.PositiveIntegerField()
    path = models.TextField()
    body = models.BinaryField()
    """Compressed with zlib."""
    reply = models.TextField(db_default="")
    """A real model's, so that it is never asked again."""
