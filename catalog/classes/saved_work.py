"""A member's work, as their browsers store it. They merge, and this only refuses stale writes."""

import json
import re
import time
from dataclasses import dataclass
from typing import Any

from cachetools.func import ttl_cache
from django.db import transaction

from catalog.classes import rules
from catalog.classes.models import Progress, SavedItem
from catalog.core.errors import Refusal
from catalog.core.fair_shares import size_of
from catalog.homework.models import Member
from catalog.homework.store import storable

_PROGRESS = "loopwalk.progress"
_KEY = re.compile(r"loopwalk\.(progress|places|workshop\.(code|solution|versions)\..{1,250})")


@dataclass(frozen=True)
class Upload:
    member: str
    """The drafts prefix of the student whom the page was opened for."""
    device: str
    known: dict[str, int]
    """The revision of each item that the browser last agreed on."""
    texts: dict[str, str]
    """The items that it has changed since."""


def read_upload(body: bytes) -> Upload:
    try:
        upload = Upload(**json.loads(body))
        is_whole = (
            re.fullmatch(r"[\w-]{1,32}", upload.device)
            and all(type(revision) is int for revision in upload.known.values())
            and all(_is_item(key, text) for key, text in upload.texts.items())
        )
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        is_whole = False
    if not is_whole:
        raise Refusal("This is not work as Loopwalk's pages send it, so none of it was saved.")
    return upload


def exchange(member: Member, upload: Upload) -> dict[str, Any]:
    """Saves what it can, and gives whatever the browser lacks."""
    taken, refusal = _save(member, upload) if upload.texts else ({}, "")
    items = SavedItem.objects.filter(member=member)
    revisions = dict(items.values_list("key", "revision"))
    known = upload.known | taken
    saved: dict[str, Any] = {key: {"revision": revision} for key, revision in taken.items()}
    if news := [key for key, revision in revisions.items() if revision != known.get(key)]:
        for item in items.filter(key__in=news).values("key", "revision", "device", "text"):
            saved[item["key"]] = item
    lost = [key for key, revision in known.items() if revision and key not in revisions]
    return {"saved": saved, "lost": lost, "refusal": refusal}


def _is_item(key: str, text: str) -> bool:
    value = json.loads(text)
    if key == _PROGRESS and not all(isinstance(task, str) for task in value["done"]):
        return False
    is_text = storable(key + text) == key + text
    return bool(_KEY.fullmatch(key)) and is_text and isinstance(value, dict)


@transaction.atomic
def _save(member: Member, upload: Upload) -> tuple[dict[str, int], str]:
    """The new revision of each item that was taken, and why any other was refused."""
    if not Member.objects.select_for_update().filter(pk=member.pk).exists():  # one device at a time
        raise Refusal("You are no longer in this class.", 403)
    items = SavedItem.objects.filter(member=member)
    rows = list(items.values_list("key", "revision", "size"))
    revisions, sizes = {row[0]: row[1] for row in rows}, {row[0]: row[2] for row in rows}
    taken, refusal = {}, ""
    for key, text in upload.texts.items():
        if key in revisions and revisions[key] != upload.known.get(key):
            continue
        size = len(text.encode())
        if excess := _excess(sizes, key, size) or (key == _PROGRESS and _fill(member, text)):
            refusal = excess
            continue
        # By the clock, so that no number is used again after a backup has been restored.
        taken[key] = max(revisions.get(key, 0) + 1, time.time_ns() // 10**6)
        sizes[key] = size
        fields = {"revision": taken[key], "size": size, "device": upload.device, "text": text}
        if not items.filter(key=key).update(**fields):
            SavedItem.objects.create(member=member, key=key, **fields)
    return taken, refusal


def _excess(sizes: dict[str, int], key: str, size: int) -> str:
    if key not in sizes and len(sizes) >= rules.SAVED_ITEMS:
        return f"The server saves up to {rules.SAVED_ITEMS:,} pieces of work for each student."
    growth = size - sizes.get(key, 0)
    total = sum(sizes.values()) + growth
    if growth <= 0 or total <= rules.ASSURED_SAVED_BYTES:
        return ""
    if total > rules.SAVED_BYTES:
        return f"The server saves up to {rules.SAVED_BYTES // 10**6} MB for each student."
    is_full = _all_saved_bytes() > rules.ALL_SAVED_BYTES
    return "The server has no room for more saved work. Tell your instructor." if is_full else ""


@ttl_cache(maxsize=1, ttl=60)
def _all_saved_bytes() -> int:
    return size_of(SavedItem.objects.all())


def _fill(member: Member, text: str) -> str:
    """Makes the rows that the instructor's picture counts agree with it, or says why not."""
    done = {storable(task)[:300] for task in json.loads(text)["done"]}
    if len(done) > rules.FINISHED_TASKS:
        return f"The server saves up to {rules.FINISHED_TASKS:,} finished tasks for each student."
    rows = Progress.objects.filter(member=member)
    counted = set(rows.values_list("key", flat=True))
    rows.filter(key__in=counted - done).delete()
    Progress.objects.bulk_create(Progress(member=member, key=key) for key in done - counted)
    return ""
