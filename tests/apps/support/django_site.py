"""A running Django project, seen from a test."""

import sys
from collections import Counter

from tests.apps.support.cache import cached
from tests.apps.support.database import Database
from tests.apps.support.process import run, served


class DjangoSite:
    def __init__(self, url, folder, database):
        self.url = url
        self.folder = folder
        self.query = database.query
        self._database = database
        self._posts = folder / "posts.log"
        self._posts.touch()

    def posts(self):
        """How many POSTs reached each path since the last reset, whether accepted or not."""
        return Counter(self._posts.read_text().splitlines())

    def expire_sessions(self):
        self.query("DELETE FROM django_session")

    def reset(self):
        """Go back to the data at the start, which also signs everybody out."""
        self._database.restore()
        self._posts.write_text("")


def seeded(package, *, files, packages):
    """The cached folder that running `package.seed` fills."""

    def build(folder):
        env = {"DJANGO_SETTINGS_MODULE": f"{package}.settings", "APP_FOLDER": str(folder)}
        run([sys.executable, "-m", f"{package}.seed"], env=env)

    return cached(package.rpartition(".")[2], build, files=files, packages=packages)


def database_in(folder, seed_folder):
    return Database(folder / "db.sqlite3", template=seed_folder / "db.sqlite3")


def django_served(package, folder, *, ready_path):
    env = {"DJANGO_SETTINGS_MODULE": f"{package}.settings"}
    return served("tests.apps.support.django_server", folder, ready_path=ready_path, env=env)
