"""Every environment variable is optional: with none set, these are safe settings for one machine."""

from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from django.utils.csp import CSP
from django.utils.functional import SimpleLazyObject
from platformdirs import user_data_path

from config.hosting import data_folder, environment
from games import catalog

django_stubs_ext.monkeypatch()

CONFIG_DIR = Path(__file__).resolve().parent
DATA_DIR = Path(environment.text("DATA_DIR") or user_data_path("kitchentable")).expanduser().resolve()
# Lazy, so that commands which need no data make no folder.
SECRET_KEY = environment.text("SECRET_KEY") or SimpleLazyObject(
    lambda: data_folder.stored_secret(DATA_DIR / data_folder.SECRET_KEY)
)
DEBUG = False

INSTALLED_APPS = [
    "config",
    "games",
    *(game.package for game in catalog.GAMES.values()),
    "accounts",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "config.hosting.static.StaticFiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "config.middleware.repeats.RepeatMiddleware",
    "config.middleware.health.ignore_login",
    "config.hosting.sessions.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "config.middleware.csrf.EarlierTokenMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "config.hosting.sessions.AuthenticationMiddleware",
    "accounts.household_middleware.HouseholdMiddleware",
    "accounts.middleware.chosen_language",
    "config.middleware.renewal.renew_login",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "games.views.vanished.VanishedUserMiddleware",
    # The last is sync-only, so Django runs them all in one change of thread, instead of two each.
    "config.middleware.post_only.PostOnlyMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

# Addresses

PUBLIC_URL: str = environment.public_url()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
SILENCED_SYSTEM_CHECKS = ["mail.E001"]  # A site may well have no mail. The host's checklist says so.
_public = urlsplit(PUBLIC_URL)
if PUBLIC_URL:
    ALLOWED_HOSTS.append(_public.netloc.removesuffix(f":{_public.port}"))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if _public.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_HSTS_SECONDS = int(timedelta(days=180).total_seconds())
    # These two ask for https on every subdomain, for good. The host's other sites are not ours to bind.
    SILENCED_SYSTEM_CHECKS += ["security.W005", "security.W021"]
TRUSTED_PROXIES = environment.trusted_proxies(default="127.0.0.1, ::1" if PUBLIC_URL else "")

CSRF_FAILURE_VIEW = "config.middleware.csrf.failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024

SECURE_CSP: dict[str, list[str]] = {
    "default-src": [CSP.SELF],
    # Safari 15.4 does not count sockets as 'self'. `serve` adds its other addresses.
    "connect-src": [CSP.SELF, PUBLIC_URL.replace("http", "ws", 1)] if PUBLIC_URL else [CSP.SELF],
    "img-src": [CSP.SELF, "data:"],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
    "object-src": [CSP.NONE],
}

# Storage

DATABASES: dict[str, dict[str, Any]] = {"default": environment.database(DATA_DIR / data_folder.DATABASE)}

CACHES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
if REDIS_URL := environment.redis_url():
    CACHES = {"default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}}
    CACHES["answers"] = CACHES["default"]
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL]},
        }
    }
else:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            # At the default of 300, other people's visits would wipe a rate limit's count.
            "OPTIONS": {"MAX_ENTRIES": 100_000},
        },
        # Answers kept for repeated forms are large, so they have a smaller cache of their own.
        "answers": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "LOCATION": "answers",
            "OPTIONS": {"MAX_ENTRIES": 3000},
        },
    }
    CHANNEL_LAYERS = {"default": {"BACKEND": "config.hosting.channel_layer.LocalChannelLayer"}}
CLUSTER: bool = bool(REDIS_URL) and "postgresql" in DATABASES["default"]["ENGINE"]

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries this folder as config/templates, where APP_DIRS finds it.
        "DIRS": [CONFIG_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.hosting.static.Storage"},
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("af", "Afrikaans"), ("ms", "Bahasa Melayu")]
LANGUAGE_COOKIE_AGE = int(timedelta(days=365).total_seconds())
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [CONFIG_DIR / "locale"]
TIME_ZONE = "UTC"

# Mail

MAIL_ENABLED: bool = bool(environment.text("EMAIL_URL"))
MAILERS = {"default": environment.mailer()}
DEFAULT_FROM_EMAIL = environment.mail_sender(f"Kitchen Table <cards@{_public.hostname or 'localhost'}>")

# Accounts

SIGNUP_OPEN: bool = environment.choice("SIGNUP", "open", "invited") == "open"
AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_ENGINE = "config.hosting.sessions"
SESSION_COOKIE_AGE = int(timedelta(days=365).total_seconds())

ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_ADAPTER = "games.adapter.Adapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.forms.SignupForm",
    "add_email": "accounts.forms.AddEmailForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
}
ACCOUNT_PRESERVE_USERNAME_CASING = False
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False  # Guests are logged in, and may still sign up or log in.
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
# A family or a class shares one address, so the tight limits are those per account ("user" and "key").
ACCOUNT_RATE_LIMITS = {
    "signup": "120/10m/ip",
    "login": "240/m/ip",
    "login_failed": "120/10m/ip,10/5m/key",
    "reset_password": "60/10m/ip,5/h/key",
    "confirm_email": "5/h/key",
    "manage_email": "20/h/user",
    "start_guest": "120/10m/ip",
    "join_as_guest": "30/h/key",
    "add_child": "30/h/user",
    "enter_pin": "10/10m/key,60/d/key",
    "join_group_as_guest": "60/h/key",
    "change_group": "120/h/user",
    "ask_for_seat": "30/h/ip",
    "create_table": "120/h/user",
    "invite": "120/h/user",
    "export": "30/h/user",
    "download_backup": "10/h/user",
    "send_test": "30/h/user",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"class": "config.hosting.logs.Formatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "config": {"level": "INFO"},
        "django": {"handlers": [], "level": "ERROR"},  # Refused requests are routine...
        "django.security": {"level": "WARNING"},  # ...but these are what a wrong PUBLIC_URL looks like.
    },
}
