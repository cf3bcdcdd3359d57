import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("homework", "0004_marking"),
    ]

    operations = [
        migrations.CreateModel(
            name="MarkChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("task_number", models.PositiveSmallIntegerField()),
                ("number", models.PositiveIntegerField()),
                ("points", models.DecimalField(decimal_places=2, max_digits=7, null=True)),
                ("out_of", models.DecimalField(decimal_places=2, max_digits=7)),
                ("is_excused", models.BooleanField(default=False)),
                ("comment", models.TextField(blank=True)),
                ("automatic", models.DecimalField(decimal_places=2, max_digits=7, null=True)),
                ("assistant", models.CharField(blank=True, max_length=80)),
                ("made", models.DateTimeField()),
                (
                    "answer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="homework.handin",
                    ),
                ),
                (
                    "homework",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="homework.homework",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mark_changes",
                        to="homework.member",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("member", "homework", "task_number", "number"),
                        name="one_mark_at_a_time",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Progress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=300)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="progress",
                        to="homework.member",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("member", "key"), name="done_once")
                ],
            },
        ),
    ]
