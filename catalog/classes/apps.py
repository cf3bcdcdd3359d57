from django.apps import AppConfig


class ClassesConfig(AppConfig):
    name = "catalog.classes"

    def ready(self) -> None:
        from catalog.classes.marking import wrong_runs
        from catalog.content import library

        library.SOURCES.append(wrong_runs.find)
