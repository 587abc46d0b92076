from django.urls import path

from games.consumers.nudges import NudgeConsumer

websocket_urlpatterns = [
    path("ws/nudges/", NudgeConsumer.as_asgi()),
]
