from django.urls import URLPattern, URLResolver, include, path

from catalog.homework import exercise_marking, hand_in_views, handing_in, starter_views
from catalog.homework import instructor_views as instructor
from catalog.homework import student_views as student
from catalog.player.views import DOWNLOADS

_hand_in = [
    path("", hand_in_views.open_hand_in, name="homework-handed-in"),
    path("runs/", exercise_marking.open_runs, name="homework-runs"),
    path("marks/", exercise_marking.marks, name="homework-marks"),
    path("settings/", hand_in_views.play_settings, name="homework-settings"),
    path("settings/<step>/", hand_in_views.play_settings, name="homework-settings"),
    path("runs/<int:number>/", hand_in_views.play_run, name="homework-run"),
    path(
        "runs/<int:number>/event-<int:event>.txt",
        hand_in_views.run_file,
        name="homework-event-text",
    ),
    *(
        path(
            f"runs/<int:number>/{n}", hand_in_views.run_file, {"name": n}, name="homework-download"
        )
        for n in DOWNLOADS
    ),
    path("runs/<int:number>/<step>/", hand_in_views.play_run, name="homework-run"),
]

_homework: list[URLPattern | URLResolver] = [
    path("", student.overview, name="homework-student"),
    path("start/", student.start, name="homework-start"),
    path("resume/", student.resume, name="homework-resume"),
    path("leave/", student.leave, name="homework-leave"),
    path("receipt.txt", student.receipt_file, name="homework-receipt"),
    path("tasks/<int:number>/", student.work, name="homework-task"),
    path("tasks/<int:number>/hand-in/", handing_in.hand_in, name="homework-hand-in"),
    path("tasks/<int:number>/<step>/", student.work, name="homework-task"),
    path("tasks/<int:number>/entry/<int:entry>/", student.work, name="homework-lab"),
    path("tasks/<int:number>/entry/<int:entry>/<step>/", student.work, name="homework-lab"),
    path("hand-ins/<int:pk>/", include(_hand_in)),
    path("unlock/", instructor.unlock, name="homework-unlock"),
    path("desk/", instructor.desk, name="homework-desk"),
    path("desk/gradebook.csv", instructor.download, name="homework-gradebook"),
    path("desk/starters/<int:number>/runs/", starter_views.open_runs, name="homework-starter-runs"),
    path("desk/starters/<int:number>/marks/", starter_views.marks, name="homework-starter-marks"),
    path("desk/keep/", instructor.keep, name="homework-keep"),
    path("desk/reminder.ics", instructor.reminder, name="homework-reminder"),
    path("desk/forget/", instructor.forget, name="homework-forget"),
    path("desk/delete/", instructor.delete, name="homework-delete"),
    path("desk/students/<int:pk>/", instructor.entry, name="homework-entry"),
    path("desk/students/<int:pk>/delete/", instructor.delete_entry, name="homework-delete-entry"),
]

urlpatterns = [
    path("homework/", instructor.set_homework, name="homework"),
    path("homework/<code>/", include(_homework)),
]
