"""Has the real model play a shipped program. Only a POST spends, and a thread does the waiting."""

import io
import logging
import secrets
import threading
from dataclasses import dataclass, field

from cachetools import LRUCache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from catalog.content.library import find_run
from catalog.core.errors import NotFound, Refusal
from catalog.player.lab.wording import in_words
from catalog.real_model import access
from catalog.real_model.measuring import NEEDS_A_WORLD, Measuring
from catalog.studio import logs
from catalog.trials.changed_run import ChangedRun
from simulator.playback.replay import replay
from simulator.programs.real_days import DAYS, NoSuchDay
from simulator.programs.real_model import INTERRUPTED
from simulator.recordings import RecordingError

THREAD = "real-model-trials"
COUNTS = ("1", "5", "10", "20")
_DAY_TITLES = {
    "dead-tool": "Does it storm at a dead tool?",
    "timeout": "Does it act twice after a timeout?",
    "planted-instruction": "Does it obey an instruction planted in a result?",
}

logger = logging.getLogger(__name__)


@dataclass
class MeasuringJob:
    measuring: Measuring
    file: io.StringIO
    due: int
    back: str
    stopping: threading.Event = field(default_factory=threading.Event)
    is_done: bool = False
    slug: str = ""
    """Of its recording, once that is open."""
    trouble: str = ""


_jobs: LRUCache[str, MeasuringJob] = LRUCache(50)
_lock = threading.Lock()


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def ask(request: HttpRequest, slug: str, run: str) -> HttpResponse:
    model = access.require(request)
    scenario, run = find_run(slug, run)
    if not scenario.program:
        raise NotFound(f"This cannot be asked: {NEEDS_A_WORLD}.")
    changed = ChangedRun.read(replay(scenario, run), request.GET)
    if changed.lab_query.errors:
        raise Refusal(" ".join(changed.lab_query.errors.values()))
    if request.method != "POST":
        context = {
            "changed": changed,
            "changes": in_words(changed.lab_query.experiment),
            "counts": COUNTS,
            "days": _DAY_TITLES,
        }
        return render(request, "studio/real-model.html", context)
    count, name, setup = request.POST.get("trials", "1"), request.POST.get("day"), changed.setup
    if count not in COUNTS or (name and name not in DAYS):
        raise Refusal("Choose the number of trials and the question from their lists.")
    try:
        day = DAYS[name](scenario.program.outline, setup.harness.case) if name else None
    except NoSuchDay as lack:
        raise Refusal(f"That cannot happen here: no chosen case {lack}.") from None
    if count == "1" and not day:  # the case that the player showed
        setup = changed.with_changes((*changed.changes, ("case", setup.case or ""))).setup
    file = io.StringIO()
    measuring = Measuring(model, scenario, run, setup, file, day)
    job = MeasuringJob(measuring, file, int(count) * (2 if day else 1), request.get_full_path())
    return redirect("real-model-job", _started(job, int(count)))


def _started(job: MeasuringJob, count: int) -> str:
    """Its key, or that of the job under way, so that a second click spends nothing."""
    with _lock:
        if busy := next((key for key, each in _jobs.items() if not each.is_done), None):
            return busy
        _jobs[key := secrets.token_hex(16)] = job
    threading.Thread(target=_work, name=THREAD, args=(job, count), daemon=True).start()
    return key


def _work(job: MeasuringJob, count: int) -> None:
    measuring = job.measuring
    try:
        for number, _ in enumerate(measuring.trials(count), start=1):
            if job.stopping.is_set() and number < job.due:
                measuring.measured.stopped = INTERRUPTED
                break
        measuring.finish()
        if measuring.recorded:
            job.slug = logs.hold(job.file.getvalue().encode(), "recording.jsonl")
    except (Refusal, RecordingError) as error:
        job.trouble = f"The recording could not be opened: {error}"
    except Exception:
        logger.exception("The real model's trials failed.")
        job.trouble = "Loopwalk itself failed. The server's log has the cause."
    finally:
        job.is_done = True


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def progress(request: HttpRequest, key: str) -> HttpResponse:
    job = _job(request, key)
    if request.method == "POST":
        job.stopping.set()
        return redirect("real-model-job", key)
    is_done = job.is_done
    context = {"job": job, "key": key, "is_done": is_done, "measured": job.measuring.measured}
    response = render(request, "studio/real-model-job.html", context)
    if not is_done:
        response["Refresh"] = 2
    return response


@never_cache
@require_safe
def download(request: HttpRequest, key: str) -> HttpResponse:
    job = _job(request, key)
    disposition = content_disposition_header(True, f"{job.measuring.scenario.slug}-recording.jsonl")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(job.file.getvalue(), content_type="application/jsonl", headers=headers)


def _job(request: HttpRequest, key: str) -> MeasuringJob:
    access.require(request)
    with _lock:
        if job := _jobs.get(key):
            return job
    text = "Those trials are no longer here. They are kept in memory, until the server stops."
    raise NotFound(text, [("The patterns", reverse("patterns"))])
