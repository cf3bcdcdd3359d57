from django.urls import path, re_path

from catalog.workshop import (
    api,
    design_plot,
    edit_and_run,
    exercise_pages,
    marking,
    own_agent,
    playing,
    runtime,
)

api_patterns = [
    path("", api.open_runs, name="run-api-open"),
    path("batch", api.call_runs, name="run-api-batch"),
    re_path(r"^(?P<token>[^/]+)", api.call_run, name="run-api"),
]
urlpatterns = [
    path("own-agent/", own_agent.choose, name="own-agent"),
    path("own-agent/open/", own_agent.open_run, name="own-agent-open"),
    path("own-agent/examples/<name>", own_agent.example, name="own-agent-example"),
    path("workshop/runs/<token>/", playing.play, name="own-run"),
    path("workshop/runs/<token>/restart/", own_agent.restart, name="own-run-restart"),
    re_path(
        r"^workshop/runs/(?P<token>[^/]+)/(?P<name>trace\.json|transcript\.jsonl)$",
        playing.download,
        name="own-run-download",
    ),
    path(
        "workshop/runs/<token>/event-<int:number>.txt",
        playing.event_text,
        name="own-run-event-text",
    ),
    path("workshop/runs/<token>/<step>/", playing.play, name="own-run"),
    path("workshop/", exercise_pages.index, name="workshop"),
    path("workshop/edit/<slug>/", edit_and_run.page, name="edit-and-run"),
    path("workshop/edit/<slug>/runs/", edit_and_run.open_run, name="edit-and-run-runs"),
    path("workshop/<slug>/", exercise_pages.page, name="exercise"),
    path("workshop/<slug>/runs/", marking.open_runs, name="exercise-runs"),
    path("workshop/<slug>/marks/", marking.marks, name="exercise-marks"),
    path("workshop/<slug>/plot/", design_plot.plot, name="exercise-plot"),
    path("runtime/worker.js", runtime.worker, name="runtime-worker"),
    path("runtime/relay.js", runtime.relay, name="runtime-relay"),
    path("runtime/<version>/<name>", runtime.pyodide_file, name="runtime-file"),
]
