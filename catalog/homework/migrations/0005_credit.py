from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("homework", "0004_marking"),
    ]

    operations = [
        migrations.AddField(
            model_name="handin",
            name="goals_gained",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="handin",
            name="goals_to_gain",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="homework",
            name="starter_goals",
            field=models.JSONField(default=dict),
        ),
        migrations.AddIndex(
            model_name="handin",
            index=models.Index(
                condition=models.Q(
                    ("goals_gained", None), ("is_written", False), ("passed", False)
                ),
                fields=["is_code"],
                name="uncredited_hand_ins",
            ),
        ),
        migrations.AddIndex(
            model_name="handin",
            index=models.Index(
                fields=[
                    "student",
                    "task_number",
                    "received",
                    "marked",
                    "passed",
                    "goals_gained",
                    "goals_to_gain",
                ],
                name="hand_in_marks",
            ),
        ),
    ]
