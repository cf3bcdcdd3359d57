from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("workshop", "0002_run_owner_size_used"),
    ]

    operations = [
        migrations.AddField(
            model_name="journalentry",
            name="reply",
            field=models.TextField(db_default=""),
        ),
    ]
