from django.apps import AppConfig


class StudioConfig(AppConfig):
    name = "catalog.studio"

    def ready(self) -> None:
        from catalog.content import library
        from catalog.core.page_cache import VERSIONS
        from catalog.player import slots
        from catalog.studio import options, recordings, store

        options.sharing_is_on()  # a mistyped setting stops the start, not somebody's request
        options.most_shares()
        library.SOURCES.extend((store.find, recordings.find))
        VERSIONS["play"] = VERSIONS["embed"] = store.page_version
        slots.fill("fix_actions", "studio/edit-fix.html")
        slots.fill("head", "studio/live.html")
        slots.fill("recording_actions", "studio/log-actions.html")
        slots.fill("unlisted_actions", "studio/share-actions.html")
