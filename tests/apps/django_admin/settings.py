from tests.apps.support.django_settings import *  # noqa: F403

ROOT_URLCONF = "tests.apps.django_admin.urls"
INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "tests.apps.django_admin.office",
]
