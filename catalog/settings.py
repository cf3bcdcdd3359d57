"""Django's settings. docs/running.md lists the environment variables."""

import os

from jinja2 import StrictUndefined

from catalog.core import environment, paths
from catalog.core.network import most_sockets
from catalog.core.secret_key import load_secret_key

DEBUG = environment.flag("LOOPWALK_DEBUG")
SECRET_KEY = os.environ.get("LOOPWALK_SECRET_KEY") or load_secret_key(paths.data_folder())
HOSTS = os.environ.get("LOOPWALK_HOSTS", "").replace(",", " ").split()
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]", *HOSTS]

_SHARING = ("LOOPWALK_HOSTS", "LOOPWALK_HTTPS", "DATABASE_URL", "REDIS_URL")
LOCAL = not any(os.environ.get(name) for name in _SHARING)
"""Served for one person, on loopback. `serve --lan` turns it off, so read it at each use."""
LAN_ADDRESS = ""
"""Where phones reach this machine. `serve --lan` sets it."""
REAL_MODEL = None
"""The client of a real model. Only `serve --endpoint` sets it."""
ANNOUNCE_AT_START = True
"""`serve` turns it off, and prints the instructor's link itself once it knows its port."""
MAX_SOCKETS = environment.count("LOOPWALK_MAX_SOCKETS", most_sockets(), 1_000_000)
ROOM_HOURS = environment.room_hours()
_SPARE_CORES = min(max((os.cpu_count() or 1) - 1, 1), 4)
TRIAL_WORKERS = environment.count("LOOPWALK_TRIAL_WORKERS", _SPARE_CORES, 64)
TRIAL_QUEUE = environment.count("LOOPWALK_TRIAL_QUEUE", 32, 1000)
COMPARE_TRIALS = environment.count("LOOPWALK_COMPARE_TRIALS", 1000, 1000)

if environment.flag("LOOPWALK_HTTPS"):
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
# Cached pages can hold no CSRF token, so the SameOrigin middleware checks each POST instead.
SILENCED_SYSTEM_CHECKS = ["security.W003"]

SCENARIO_FOLDERS = paths.scenario_folders()

INSTALLED_APPS = [
    # Daphne is not one, since every command would import Twisted. Our runserver extends its.
    "catalog",
    "catalog.player",
    "catalog.trials",
    "catalog.lessons",
    "catalog.course",
    "catalog.classroom",
    "catalog.studio",
    "catalog.workshop",
    "catalog.homework",
    "catalog.classes",
    "catalog.publish",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "catalog.homework.arrivals.time_hand_ins",
    "catalog.content.middleware.content_version",
    "catalog.core.page_cache.page_cache",
    "catalog.core.admission.admission",
    "catalog.workshop.middleware.run_api",
    "django.middleware.security.SecurityMiddleware",
    "catalog.core.csp.ContentSecurityPolicy",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "catalog.core.body_limits.BodyLimit",
    "servestatic.middleware.ServeStaticMiddleware",
    # After ServeStatic, whose files it would gzip piece by piece. Browsers read only the first.
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "django.middleware.common.CommonMiddleware",
    "catalog.core.origin.SameOrigin",
    "catalog.error_pages.ErrorPages",
]
ROOT_URLCONF = "catalog.urls"
ASGI_APPLICATION = "catalog.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [paths.TEMPLATES],
        "OPTIONS": {
            "environment": "catalog.jinja.environment",
            "context_processors": [
                "catalog.jinja.site_context",
                "catalog.real_model.access.offer_context",
            ],
            "autoescape": True,
            "undefined": StrictUndefined,
            "trim_blocks": True,
            "lstrip_blocks": True,
            "keep_trailing_newline": True,
        },
    },
]

DATABASES = {"default": environment.database()}
CHANNEL_LAYERS = {"default": environment.channel_layer()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATICFILES_DIRS = [paths.STATIC]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "catalog.core.storage.HashedFolder"},
}
# ServeStatic has the plain addresses, which other sites may use. Our pages use the hashed ones.
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_MAX_AGE = 0  # always revalidated, so an upgrade never meets a stale script

USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"

# With debug off, Django would otherwise say nothing of an error.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "loggers": {
        "django": {"handlers": ["console"], "level": "ERROR"},
        "catalog": {"handlers": ["console"], "level": "WARNING", "propagate": False},
        # It prints a traceback each second that Redis is away. The classroom says so once.
        "channels_redis": {"level": "CRITICAL"},
    },
}
