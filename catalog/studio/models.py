from django.db import models

from catalog.core.fair_shares import NETWORK_LENGTH


class Draft(models.Model):
    """A text that is playing in someone's studio. Here, every server process can find it."""

    slug = models.CharField(primary_key=True, max_length=40)
    text = models.TextField()
    touched = models.DateTimeField(db_index=True)
    network = models.CharField(max_length=NETWORK_LENGTH, default="")
    size = models.PositiveIntegerField(default=0, db_index=True)


class Share(models.Model):
    """A scenario or a log that is kept, unchanged, until an operator removes it."""

    slug = models.CharField(primary_key=True, max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    text = models.TextField()
    log = models.BinaryField(null=True)
    """The file, compressed. The text is then empty."""
    title = models.CharField(max_length=200)
    created = models.DateTimeField(auto_now_add=True)
    network = models.CharField(max_length=NETWORK_LENGTH, default="")
    size = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = (models.Index(fields=("network", "size"), name="shares_by_network"),)
