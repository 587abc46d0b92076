"""Looking back."""

from django.urls import path

from games.views import history

urlpatterns = [
    path("history/", history.history, name="history"),
    path("t/<slug:code>/log/", history.game_log, name="game_log"),
]
