from django.apps import AppConfig

from catalog.player import slots


class ClassroomConfig(AppConfig):
    name = "catalog.classroom"

    def ready(self) -> None:
        from catalog.classroom.views import student_stamp
        from catalog.core.stamps import STAMPS

        STAMPS["room"] = student_stamp
        slots.fill("actions", "classroom/teach.html")
