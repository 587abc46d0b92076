from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_reviews"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="game_last_hosted",
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["host", "kind", "over_days", "-id"], name="game_last_hosted"),
        ),
    ]
