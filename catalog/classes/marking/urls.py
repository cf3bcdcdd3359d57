from django.urls import path

from catalog.classes.marking import assistant_views, mark_views, standing_views, views

urlpatterns = [
    path("marks/", views.gradebook, name="class-marks"),
    path("marks/<homework_code>/", views.points, name="class-points"),
    path("marks/<homework_code>/<int:number>/", mark_views.next_to_mark, name="class-next-to-mark"),
    path("marks/<homework_code>/<int:number>/<int:pk>/", mark_views.one_mark, name="class-mark"),
    path("progress/", standing_views.progress, name="class-progress"),
    path(
        "progress/<homework_code>/<int:number>/", standing_views.wrong_run, name="class-wrong-run"
    ),
    path("assistants/", assistant_views.assistants, name="class-assistants"),
    path("assistants/<int:pk>/withdraw/", assistant_views.withdraw, name="class-withdraw"),
    path("assistant/", assistant_views.unlock, name="class-assistant-unlock"),
    path("assistant/sign-out/", assistant_views.sign_out, name="class-assistant-sign-out"),
]
