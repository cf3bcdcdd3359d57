from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0004_poll_also_right"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="network",
            field=models.CharField(default="", max_length=3),
        ),
    ]
