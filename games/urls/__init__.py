from games.urls import days, history, tables, web_app

urlpatterns = [*tables.urlpatterns, *days.urlpatterns, *history.urlpatterns, *web_app.urlpatterns]
