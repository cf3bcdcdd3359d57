"""A log that is not valid Unicode is refused, so each shared one is saved as it has been read."""

import zlib
from typing import Any

from django.db import migrations

from simulator.text import NotText, decode_text


def save_as_utf8(apps: Any, schema_editor: Any) -> None:
    shares = apps.get_model("studio", "Share").objects
    for slug in list(shares.exclude(log=None).values_list("slug", flat=True)):
        data = zlib.decompress(shares.get(slug=slug).log)
        try:
            decode_text(data, final=False)
        except NotText as error:
            text = decode_text(data, "replace")
            if error.encoding == "UTF-8" and text.replace("\ufffd", "").isascii():
                text = data.decode("cp1252", "replace")
            shares.filter(slug=slug).update(log=zlib.compress(text.encode()))


class Migration(migrations.Migration):
    dependencies = [("studio", "0001_initial")]
    operations = [migrations.RunPython(save_as_utf8, migrations.RunPython.noop)]
