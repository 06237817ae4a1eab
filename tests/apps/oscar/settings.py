from pathlib import Path

import oscar
from oscar.defaults import *  # noqa: F403

from tests.apps.support.django_settings import *  # noqa: F403
from tests.apps.support.django_settings import FOLDER, MIDDLEWARE, TEMPLATES

ROOT_URLCONF = "tests.apps.oscar.urls"
SITE_ID = 1
# Oscar's own language. American English renames the basket to "cart".
LANGUAGE_CODE = "en-gb"
INSTALLED_APPS = [*oscar.INSTALLED_APPS, "sorl.thumbnail"]
MIDDLEWARE += ["oscar.apps.basket.middleware.BasketMiddleware"]
AUTHENTICATION_BACKENDS = ["oscar.apps.customer.auth_backends.EmailBackend"]

TEMPLATES[0]["DIRS"] = [Path(__file__).parent / "templates"]
TEMPLATES[0]["OPTIONS"]["context_processors"] += [
    "oscar.apps.search.context_processors.search_form",
    "oscar.apps.checkout.context_processors.checkout",
    "oscar.apps.communication.notifications.context_processors.notifications",
    "oscar.core.context_processors.metadata",
]

HAYSTACK_CONNECTIONS = {
    "default": {"ENGINE": "haystack.backends.whoosh_backend.WhooshEngine", "PATH": str(FOLDER / "index")}
}
# The catalogue never changes, so it is indexed once instead of on every save.
HAYSTACK_SIGNAL_PROCESSOR = "haystack.signals.BaseSignalProcessor"

# Cookies ignore ports, so the default names would sign a browser out of the admin next door.
SESSION_COOKIE_NAME = "shop_session"
CSRF_COOKIE_NAME = "shop_csrf"
EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
# Haystack's Whoosh back end serves the wrong products on a short last page, unless its length
# divides its offset.
OSCAR_PRODUCTS_PER_PAGE = 18
