from django.urls import include, path

from accounts import views

urlpatterns = [
    path("preferences/", views.preferences, name="preferences"),
    path("guest/<slug:key>/", views.guest_link, name="guest_link"),
    path("setup/<slug:key>/", views.become_admin, name="first_admin"),
    path("", include("allauth.account.urls")),
]
