from typing import Any

from django.db import migrations, models
from django.db.models.functions import Coalesce, Length


def measure(apps: Any, schema_editor: Any) -> None:
    size = 5000 + Length("text") + Coalesce(Length("log"), 0)
    apps.get_model("studio", "Share").objects.update(size=size)


class Migration(migrations.Migration):
    dependencies = [
        ("studio", "0002_logs_as_utf8"),
    ]

    operations = [
        migrations.AddField(
            model_name="draft",
            name="network",
            field=models.CharField(default="", max_length=3),
        ),
        migrations.AddField(
            model_name="draft",
            name="size",
            field=models.PositiveIntegerField(db_index=True, default=0),
        ),
        migrations.AddField(
            model_name="share",
            name="network",
            field=models.CharField(default="", max_length=3),
        ),
        migrations.AddField(
            model_name="share",
            name="size",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name="share",
            index=models.Index(fields=["network", "size"], name="shares_by_network"),
        ),
        migrations.RunPython(measure, migrations.RunPython.noop),
    ]
