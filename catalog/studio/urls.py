from django.urls import path

from catalog.studio import log_views, views

urlpatterns = [
    path("studio/", views.studio, name="studio"),
    path("studio/logs/<slug>/", log_views.recording_actions, name="recording-actions"),
    path("studio/nearest/<slug>/", views.nearest_address, name="nearest"),
]
