from django.apps import AppConfig


class ClassroomConfig(AppConfig):
    name = "catalog.classroom"

    def ready(self) -> None:
        from catalog.classroom.views import student_page_version
        from catalog.core.page_cache import VERSIONS

        VERSIONS["room"] = student_page_version
