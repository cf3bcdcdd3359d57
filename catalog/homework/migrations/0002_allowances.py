from typing import Any

from django.db import migrations, models
from django.db.models.functions import Coalesce, Length


def measure(apps: Any, schema_editor: Any) -> None:
    """A hand-in's size has included its kept runs."""
    runs = apps.get_model("homework", "KeptRun").objects.filter(hand_in=models.OuterRef("pk"))
    total = runs.values("hand_in").annotate(total=models.Sum(Length("journal"))).values("total")
    apps.get_model("homework", "HandIn").objects.update(
        size=Length("answer") + 2000, kept_size=Coalesce(models.Subquery(total), 0)
    )


class Migration(migrations.Migration):
    dependencies = [
        ("homework", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="handin",
            name="kept_size",
            field=models.PositiveIntegerField(db_index=True, default=0),
        ),
        migrations.AddField(
            model_name="homework",
            name="network",
            field=models.CharField(default="", max_length=3),
        ),
        migrations.AddField(
            model_name="student",
            name="has_opened_a_task",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="student",
            name="network",
            field=models.CharField(default="", max_length=3),
        ),
        migrations.AddIndex(
            model_name="handin",
            index=models.Index(fields=["student", "size"], name="hand_in_sizes"),
        ),
        migrations.RunPython(measure, migrations.RunPython.noop),
    ]
