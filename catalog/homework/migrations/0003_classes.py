import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("homework", "0002_allowances"),
    ]

    operations = [
        migrations.CreateModel(
            name="Class",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=10, unique=True)),
                ("key_digest", models.CharField(max_length=64)),
                ("title", models.CharField(max_length=100)),
                ("expires", models.DateTimeField(db_index=True)),
                ("network", models.CharField(default="", max_length=3)),
                (
                    "system",
                    models.CharField(
                        choices=[
                            ("list", "List"),
                            ("canvas", "Canvas"),
                            ("moodle", "Moodle"),
                            ("brightspace", "Brightspace"),
                        ],
                        default="list",
                        max_length=16,
                    ),
                ),
                ("headings", models.JSONField(default=dict)),
            ],
        ),
        migrations.AddField(
            model_name="homework",
            name="kept_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="student",
            name="receipt_digest",
            field=models.CharField(max_length=64, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="homework",
            name="klass",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="homework",
                to="homework.class",
            ),
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("listing", models.JSONField(default=dict)),
                ("left", models.DateTimeField(null=True)),
                ("code_salt", models.CharField(max_length=32)),
                ("code_digest", models.CharField(db_index=True, max_length=64)),
                ("has_signed_in", models.BooleanField(default=False)),
                (
                    "klass",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="homework.class",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="student",
            name="member",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="homework.member",
            ),
        ),
        migrations.AddConstraint(
            model_name="student",
            constraint=models.UniqueConstraint(
                condition=models.Q(("receipt_digest", None)),
                fields=("homework", "member"),
                name="one_entry_made_for_a_member",
            ),
        ),
    ]
