from games.urls import days, history, tables

urlpatterns = [*tables.urlpatterns, *days.urlpatterns, *history.urlpatterns]
