from django.urls import path

from games.consumers import watch
from games.consumers.nudges import NudgeConsumer
from games.consumers.room import RoomConsumer

websocket_urlpatterns = [
    path("ws/nudges/", NudgeConsumer.as_asgi()),
    path("ws/t/<slug:code>/", RoomConsumer.as_asgi()),
    *watch.urlpatterns,
]
