"""All settings. docs/settings.md lists the environment variables."""

import os
from pathlib import Path
from typing import Any

from draftlight import environment, services

DATA_DIR = environment.data_dir()
BACKUP_DIR = Path(os.environ.get("DRAFTLIGHT_BACKUP_DIR") or DATA_DIR / "backups").expanduser().resolve()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = False
ALLOWED_HOSTS = environment.listed("DRAFTLIGHT_ALLOWED_HOSTS") or [".localhost", "127.0.0.1", "[::1]"]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "drf_spectacular",
    "accounts",
    "jobs",
    "classroom",
    "essays",
    "paraphrase",
    "sso",
    "dashboard",
    "api",
    "lms",
]
MIDDLEWARE = [
    "draftlight.probes.answer_probes",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "draftlight.middleware.private_pages",
    "accounts.school.at_school",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.finish_signing_out",
    "django.contrib.messages.middleware.MessageMiddleware",
    "draftlight.large_posts.no_large_posts",
    "accounts.once.OnceOnly",
    "accounts.middleware.SignInRequired",  # before CSRF, so an expired sign-in is reported as one
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "classroom.middleware.ExplainRefusals",
    "draftlight.middleware.ImpossibleIds",
    "draftlight.large_posts.OneUploadAtATime",
]
ROOT_URLCONF = "draftlight.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["accounts.form_tokens"],
        },
    }
]
FORM_RENDERER = "draftlight.forms.Renderer"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"  # gone at sign-out
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 1_000  # a pile of essays
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2_000  # a pupil for each of them
FILE_UPLOAD_MAX_MEMORY_SIZE = 21 * 2**20  # past it, every file of a pile would hold a temporary file open

# Served straight from the package, and revalidated, so an upgrade needs no collectstatic.
STATIC_URL = "/static/"
STATICFILES_DIRS = [environment.ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

DATABASES = {"default": services.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.sessions.Backend"]
LOGIN_URL = "sign_in"
PASSWORD_HASHERS = ["accounts.passwords.ClassroomArgon2Hasher"]
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_NAME = "draftlight_session"
SESSION_COOKIE_AGE = 12 * 3600
SESSION_EXPIRE_AT_BROWSER_CLOSE = True  # laptops are shared
CSRF_FAILURE_VIEW = "draftlight.errors.stale_form"

BEHIND_HTTPS = environment.flag("DRAFTLIGHT_HTTPS")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = BEHIND_HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if BEHIND_HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = BEHIND_HTTPS
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if BEHIND_HTTPS else None
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if BEHIND_HTTPS else None  # an error over plain HTTP

API_REQUESTS_A_MINUTE = environment.count("DRAFTLIGHT_API_REQUESTS_A_MINUTE", 600)
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["api.tokens.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["api.policies.PerUserThrottle"],
    "DEFAULT_PAGINATION_CLASS": "api.policies.Pages",
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "api.schema.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "api.policies.explain",
    "UNICODE_JSON": False,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Draftlight",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "ENUM_NAME_OVERRIDES": {
        "StateEnum": ["waiting", "done", "failed", "held"],
        "PointStateEnum": ["answered", "unsure", "missing"],
        "HintKindEnum": ["spelling", "punctuation", "grammar"],
    },
}

USE_I18N = False
TIME_ZONE = environment.time_zone()

WEB_PROCESSES = environment.count("DRAFTLIGHT_WEB_PROCESSES", 2)
WEB_PLACES = 8  # requests that a web process works on at once, each with a connection to the database
WEB_WAITING_PLACES = 48  # and those that it holds until their feedback is ready
WORKER_PROCESSES = environment.count("DRAFTLIGHT_WORKER_PROCESSES", min(os.cpu_count() or 1, 2))
PRELOADS_MODELS = environment.flag("DRAFTLIGHT_PRELOAD_MODELS")
JOB_LEASE_SECONDS = environment.count("DRAFTLIGHT_LEASE_SECONDS", 15)
JOB_SWEEP_SECONDS = environment.count("DRAFTLIGHT_SWEEP_SECONDS", 2)
JOB_TIME_LIMIT_SECONDS = environment.count("DRAFTLIGHT_JOB_SECONDS", 90)  # long jobs have none

REDIS_URL = services.redis_url()
CELERY_BROKER_URL = REDIS_URL or "filesystem://localhost"
CELERY_BROKER_TRANSPORT = None if REDIS_URL else "jobs.folder_broker:Transport"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = (
    {"socket_timeout": 2, "socket_connect_timeout": 1, "max_retries": 0}  # a frozen Redis never answers
    if REDIS_URL
    else services.folder_broker_options(DATA_DIR)
)
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # there are none; it quiets a warning
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "draftlight.logs.PrivateFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "gunicorn.error": {"handlers": ["stderr"], "propagate": False},
    },
}
