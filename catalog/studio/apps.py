from django.apps import AppConfig


class StudioConfig(AppConfig):
    name = "catalog.studio"

    def ready(self) -> None:
        from catalog.content import library
        from catalog.core.page_cache import VERSIONS
        from catalog.studio import logs, options, store

        options.sharing_is_on()  # a mistyped setting stops the start, not somebody's request
        options.most_shares()
        library.SOURCES.extend((store.find, logs.find))
        library.WORLD_SOURCES.append(store.pairs_in)
        VERSIONS["play"] = VERSIONS["embed"] = store.page_version
