from django.urls import URLPattern, URLResolver, include, path

from catalog.classes import desk_views

_class: list[URLPattern | URLResolver] = [
    path("unlock/", desk_views.unlock, name="class-unlock"),
    path("desk/", desk_views.desk, name="class-desk"),
]

urlpatterns = [
    path("classes/<class_code>/", include(_class)),
]
