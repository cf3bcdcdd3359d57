from typing import Any

from django.db import migrations
from django.utils.html import format_html_join


def move_goals(apps: Any, schema_editor: Any) -> None:
    for room in apps.get_model("classroom", "Room").objects.filter(detour__has_key="goals"):
        goals = format_html_join("", "<li>{}</li>", ((each,) for each in room.detour.pop("goals")))
        room.detour["html"] = f'<p dir="auto">{room.detour["html"]}</p><ul>{goals}</ul>'
        room.save(update_fields=["detour"])


class Migration(migrations.Migration):
    dependencies = [("classroom", "0005_room_network")]

    operations = [migrations.RunPython(move_goals, migrations.RunPython.noop)]
