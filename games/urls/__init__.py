from games.urls import history, tables

urlpatterns = [*tables.urlpatterns, *history.urlpatterns]
