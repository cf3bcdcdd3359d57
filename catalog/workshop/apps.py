import logging

from django.apps import AppConfig


class WorkshopConfig(AppConfig):
    name = "catalog.workshop"

    def ready(self) -> None:
        from catalog.workshop import api, options

        options.workshop_is_on()  # a mistyped setting stops the start, not somebody's request
        logging.getLogger("django.request").addFilter(api.is_worth_logging)
