"""Serve the Django project named by DJANGO_SETTINGS_MODULE, noting the path of every POST."""

import waitress
from django.conf import settings
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.wsgi import get_wsgi_application

from tests.apps.support.process import inherited_socket


class Site(StaticFilesHandler):
    def __call__(self, environ, start_response):
        if environ["REQUEST_METHOD"] == "POST":
            with (settings.FOLDER / "posts.log").open("a") as log:
                log.write(environ["PATH_INFO"] + "\n")
        return super().__call__(environ, start_response)

    def serve(self, request):
        response = super().serve(request)
        # As in production; otherwise every page asks again for two dozen files.
        response["Cache-Control"] = "max-age=3600"
        return response


if __name__ == "__main__":
    waitress.serve(Site(get_wsgi_application()), sockets=[inherited_socket()], threads=8)
