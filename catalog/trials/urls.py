from django.urls import path

from catalog.trials.recorded import recorded_trials
from catalog.trials.views import trials

urlpatterns = [
    path("trials/<slug>/<run>/", trials, name="trials"),
    path("trials/<slug>/", recorded_trials, name="recorded-trials"),
]
