from importlib import import_module

from django.apps import apps
from django.utils import timezone

from catalog.classroom.models import Room


def test_a_room_that_was_left_on_a_challenge_keeps_its_goals(db):
    stored = {"kind": "challenge", "html": "Fix <b>it</b>.", "goals": ["Correct", "Under <3 s"]}
    for code, detour in {"AAAAA": stored, "BBBBB": {"kind": "race"}, "CCCCC": None}.items():
        Room.objects.create(code=code, expires=timezone.now(), detour=detour)
    import_module("catalog.classroom.migrations.0006_goals_in_the_brief").move_goals(apps, None)
    html = '<p dir="auto">Fix <b>it</b>.</p><ul><li>Correct</li><li>Under &lt;3 s</li></ul>'
    assert [room.detour for room in Room.objects.order_by("code")] == [
        {"kind": "challenge", "html": html},
        {"kind": "race"},
        None,
    ]
