from django.urls import include, path, re_path

from catalog.compare import task_views
from catalog.compare import views as compare
from catalog.core.health import healthz
from catalog.core.storage import DIGEST
from catalog.lessons import your_work
from catalog.manual import views as manual
from catalog.patterns import home
from catalog.patterns import views as patterns
from catalog.player import views as player
from catalog.publish.assets import asset
from catalog.publish.embed import embed
from catalog.studio import real_views
from catalog.workshop import real_runs
from catalog.workshop.urls import api_patterns

urlpatterns = [
    # Routes are tried in turn, and most requests are for these two.
    re_path(rf"^static/(?P<digest>{DIGEST})/(?P<name>.+)$", asset, name="asset"),
    path("runs/", include(api_patterns)),
    path("", home.home, name="home"),
    path("patterns/", patterns.index, name="patterns"),
    path("patterns/choose/", patterns.chooser, name="chooser"),
    path("patterns/failures/", patterns.failures, name="failures"),
    path("compare/", task_views.compare, name="compare"),
    path("compare/task/<world>/", task_views.tasks_page, name="compare-task"),
    path("compare/trials/", task_views.more_trials, name="compare-trials"),
    path("compare/race/", compare.race, name="race"),
    path("compare/records/", compare.records, name="records"),
    path("", include("catalog.lessons.urls")),
    path("", include("catalog.course.urls")),
    path("", include("catalog.classroom.urls")),
    path("", include("catalog.studio.urls")),
    path("", include("catalog.workshop.urls")),
    path("", include("catalog.homework.urls")),
    path("", include("catalog.classes.urls")),
    path("", include("catalog.trials.urls")),
    path("real-model/ask/<slug>/<run>/", real_views.ask, name="real-model"),
    path("real-model/trials/<key>/", real_views.progress, name="real-model-job"),
    path("real-model/trials/<key>/file", real_views.download, name="real-model-download"),
    path("real-model/runs/<token>/", real_runs.reopen, name="real-model-run"),
    path("healthz", healthz, name="healthz"),
    path("your-work/", your_work.page, name="your-work"),
    path("docs/", manual.read, name="manual"),
    path("docs/<name>/", manual.read, name="manual"),
    path("embed/<slug>/", embed, name="embed"),
    path("embed/<slug>/<run>/", embed, name="embed"),
    path("embed/<slug>/<run>/event-<int:number>.txt", player.event_text, name="embed-event-text"),
    path("embed/<slug>/<run>/<step>/", embed, name="embed"),
    path("play/<slug>/", player.play, name="play"),
    path("play/<slug>/<run>/", player.play, name="play"),
    re_path(
        r"^play/(?P<slug>[^/]+)/(?P<run>[^/]+)/(?P<name>trace\.json|transcript\.jsonl)$",
        player.download,
        name="download",
    ),
    path("play/<slug>/<run>/event-<int:number>.txt", player.event_text, name="event-text"),
    path("play/<slug>/<run>/<step>/", player.play, name="play"),
]

handler404 = "catalog.error_pages.not_found"
