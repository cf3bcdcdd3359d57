from django.urls import URLPattern, URLResolver, include, path

from catalog.classes import attaching_views, desk_views, roster_views, student_views

_class: list[URLPattern | URLResolver] = [
    path("", student_views.home, name="class-student"),
    path("unlock/", desk_views.unlock, name="class-unlock"),
    path("desk/", desk_views.desk, name="class-desk"),
    path("desk/gradebook.csv", desk_views.gradebook, name="class-gradebook"),
    path("desk/next-term/", desk_views.next_term, name="class-next-term"),
    path("desk/keep/", desk_views.keep, name="class-keep"),
    path("desk/reminder.ics", desk_views.reminder, name="class-reminder"),
    path("desk/delete/", desk_views.delete, name="class-delete"),
    path("desk/codes.csv", roster_views.mail_merge, name="class-codes"),
    path("desk/slips/", roster_views.slips, name="class-slips"),
    path("desk/students/", roster_views.roster, name="class-roster"),
    path("desk/students/<int:pk>/", roster_views.member, name="class-member"),
    path("desk/students/<int:pk>/slip/", roster_views.slips, name="class-slip"),
    path("desk/students/<int:pk>/delete/", roster_views.delete_member, name="class-delete-member"),
    path("", include("catalog.classes.marking.urls")),
]

urlpatterns = [
    path("classes/", desk_views.new_class, name="classes"),
    path("classes/join/", student_views.join, name="class-join"),
    path("classes/work/", student_views.save_work, name="class-work"),
    path("classes/leave/", student_views.leave, name="class-leave"),
    path("classes/<class_code>/", include(_class)),
    path("homework/<code>/desk/attach/", attaching_views.attach, name="class-attach"),
    path("homework/<code>/desk/detach/", attaching_views.detach, name="class-detach"),
    path("homework/<code>/desk/names/", attaching_views.names, name="class-names"),
]
