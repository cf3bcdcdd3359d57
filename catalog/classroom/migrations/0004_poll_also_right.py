from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("classroom", "0003_room_lesson")]

    operations = [
        migrations.AddField(
            model_name="poll", name="also_right", field=models.JSONField(default=list)
        ),
    ]
