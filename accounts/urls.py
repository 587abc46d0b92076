from django.urls import include, path

from accounts import views

urlpatterns = [
    path("", views.preferences, name="preferences"),
    path("guest/<slug:key>/", views.guest_link, name="guest_link"),
    path("", include("allauth.account.urls")),
]
