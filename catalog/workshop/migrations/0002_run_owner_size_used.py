import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("workshop", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="owner",
            field=models.CharField(default="", max_length=60),
        ),
        migrations.AddField(
            model_name="run",
            name="size",
            field=models.PositiveIntegerField(default=10000),
        ),
        migrations.AddField(
            model_name="run",
            name="used",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
    ]
