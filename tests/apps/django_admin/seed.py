"""Create the database that every run starts from."""

import django
from django.core.management import call_command

from tests.apps.django_admin import data


def main():
    django.setup()
    from django.contrib.auth.models import User

    from tests.apps.django_admin.office.models import Company, Project, Tag

    call_command("migrate", run_syncdb=True, verbosity=0)
    User.objects.create_superuser(data.USER, password=data.PASSWORD)
    Company.objects.bulk_create(
        Company(name=name, city=data.CITIES[n % len(data.CITIES)]) for n, name in enumerate(data.COMPANIES)
    )
    Project.objects.bulk_create(Project(name=name) for name in data.PROJECTS)
    Tag.objects.bulk_create(Tag(name=name) for name in data.TAGS)


if __name__ == "__main__":
    main()
