"""Drafts and shares: texts in the database that the rest of the site plays as it does files."""

import hashlib
import re
import secrets
import zlib
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from catalog.content.library import library
from catalog.core.erasing import erase_deleted
from catalog.core.errors import NotFound, Refusal
from catalog.core.fair_shares import AFTER_TRIMMING, delete_in_turns, giving_way, size_of
from catalog.core.page_cache import PageVersion, version_pool
from catalog.studio import options, starter
from catalog.studio.models import Draft, Share
from catalog.studio.sandbox import checks
from simulator.caching import cached
from simulator.library.entries import Entry, Pair
from simulator.library.files import FileVersions, file_versions
from simulator.playback.replay import Replay
from simulator.recordings import RecordingError
from simulator.recordings import load as load_recording
from simulator.scenario.loader import RESERVED, yaml_files

STARTER, WORLD_STARTER = f"{RESERVED}starter", f"{RESERVED}world"
_DRAFT = f"{RESERVED}draft-"
_SLUG = re.compile(rf"{RESERVED}(draft-)?[0-9a-f]{{32}}")


def find(slug: str) -> Entry | None:
    """The database is asked every time, so a removed share is gone at once."""
    text = text_of(slug)
    if text is None:
        return None
    if not text:
        return None if "@" in slug else Entry(Path(slug), _log(slug).scenario)
    entry, pairs = _open(text, name_in(slug))
    if "@" not in slug or entry.scenario is None:
        return entry
    return next((pair.entry for pair in pairs if pair.slug == slug), None)


def pairs_in(name: str) -> Sequence[Pair]:
    text = None if "@" in name else text_of(name)
    return _open(text, name).pairs if text else ()


def name_in(slug: str) -> str:
    """Of the draft or the share: a pattern plays in a world as `voting@NAME`."""
    return slug.rpartition("@")[2]


def text_of(slug: str) -> str | None:
    """Empty for a shared log."""
    slug = name_in(slug)
    if slug == STARTER:
        return starter.blank("My first scenario")
    if slug == WORLD_STARTER:
        return starter.world("A library book")
    if not _SLUG.fullmatch(slug) or not options.studio_is_on():
        return None
    kept: QuerySet[Draft] | QuerySet[Share]
    if slug.startswith(_DRAFT):
        kept = Draft.objects.filter(touched__gt=_oldest())
    else:
        kept = Share.objects.all() if options.sharing_is_on() else Share.objects.none()
    return kept.filter(slug=slug).values_list("text", flat=True).first()


async def page_version(request: HttpRequest, slug: str, **place: str) -> PageVersion | None:
    """A slug never gets another text, so its pages can be cached for as long as it is there."""
    if not _SLUG.fullmatch(name_in(slug)) or await version_pool.read(text_of, slug) is None:
        return None
    return PageVersion(slug)


def shared_files(folders: Sequence[Path]) -> list[Path]:
    """The worlds and models that any scenario may rest on."""
    patterns = ("models.*", "worlds/*")
    return [path for folder in folders for each in patterns for path in yaml_files(folder, each)]


def _open(text: str, name: str) -> checks.OpenedDraft:
    folders = library().folders
    return _opened(text, name, folders, file_versions(shared_files(folders)))


def _draft_weight(opened: checks.OpenedDraft, text: str, *_: object) -> int:
    entry = opened.entry
    parsed = entry.scenario.document.weight if entry.scenario else 500 * len(entry.problems)
    return 2 * len(text) + parsed


@cached(64, _draft_weight)
def _opened(
    text: str, slug: str, folders: tuple[Path, ...], shared: FileVersions
) -> checks.OpenedDraft:
    return checks.open_text(text, slug, folders)


@cached(16, lambda played, slug: played.weight)
def _log(slug: str) -> Replay:
    share = Share.objects.get(slug=slug)
    data = zlib.decompress(share.log or b"")
    try:
        return load_recording(data, share.title, slug)
    except RecordingError as error:  # an earlier version took it for another format
        raise NotFound(
            f"This shared log cannot be played any more: {error}",
            [("The formats that are read", reverse("manual", args=["recordings"]))],
        ) from None


def save_draft(text: str, network: str = "") -> str:
    """Only for a text that the checker found playable. Gives its slug."""
    sweep()
    slug, size = _draft_slug(text), options.ROW_BYTES + len(text.encode())
    now = {"touched": timezone.now(), "network": network}
    Draft.objects.update_or_create(now, now | {"text": text, "size": size}, slug=slug)
    return slug


def sweep() -> None:
    """Delete the drafts that have expired, and trim the rest to fit."""
    drafts = Draft.objects.all()
    drafts.filter(touched__lte=_oldest()).delete()
    if size_of(drafts) > options.DRAFTS_BYTES:
        held = drafts.order_by("touched").values_list("slug", "network", "size")
        delete_in_turns(drafts, giving_way(held, options.DRAFTS_BYTES * AFTER_TRIMMING))


def save_share(text: str, title: str, network: str = "") -> str:
    """Only for a text that the checker found playable. The same text keeps the same slug."""
    return _keep(text.encode(), title, network, text=text)


def save_recording(packed: bytes, title: str, network: str = "") -> str:
    return _keep(packed, title, network, log=packed)


def _keep(content: bytes, title: str, network: str, **fields: str | bytes) -> str:
    digest, size = hashlib.sha256(content).hexdigest(), options.ROW_BYTES + len(content)
    with transaction.atomic():
        if not Share.objects.filter(digest=digest).exists():
            _require_room(network, size)
        new = {"slug": RESERVED + secrets.token_hex(16), "title": title[:200], **fields}
        counted = {"network": network, "size": size}
        return Share.objects.get_or_create(digest=digest, defaults=new | counted)[0].slug


def _require_room(network: str, size: int) -> None:
    """A link must go on working, so no share makes way for another."""
    shares = Share.objects.all()
    if size_of(shares.filter(network=network)) + size > options.NETWORK_SHARES_BYTES:
        cause = "This site has no room for more shares from your network."
    elif size_of(shares) + size > options.SHARES_BYTES or shares.count() >= options.most_shares():
        cause = "This site has no room for more shares."
    else:
        return
    raise Refusal(f"{cause} Download the file instead.", 507)


def remove_share(slug: str) -> Share | None:
    share = Share.objects.filter(slug=slug).first()
    if share:
        Draft.objects.filter(slug=_draft_slug(share.text)).delete()
        Share.objects.filter(slug=slug).delete()
        erase_deleted()
    return share


def _draft_slug(text: str) -> str:
    return _DRAFT + salted_hmac("studio.draft", text, algorithm="sha256").hexdigest()[:32]


def _oldest() -> datetime:
    return timezone.now() - timedelta(seconds=options.DRAFT_SECONDS)
