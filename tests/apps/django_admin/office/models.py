from django.db import models


class Customer(models.Model):
    class Tier(models.TextChoices):
        BRONZE = "B"
        SILVER = "S"
        GOLD = "G"

    class Channel(models.TextChoices):
        EMAIL = "E"
        PHONE = "P"
        LETTER = "L"

    name = models.CharField(max_length=100)
    email = models.EmailField(unique=True)
    code = models.CharField(max_length=10, blank=True)
    notes = models.TextField(blank=True)
    tier = models.CharField(max_length=1, choices=Tier, blank=True)
    contact_by = models.CharField(max_length=1, choices=Channel, default=Channel.EMAIL)
    active = models.BooleanField(default=True)
    newsletter = models.BooleanField(default=False)
    joined = models.DateField(null=True, blank=True)
    credit_limit = models.DecimalField(max_digits=9, decimal_places=2, null=True, blank=True)
    employees = models.PositiveIntegerField(null=True, blank=True)

    def __str__(self):
        return self.name


class Named(models.Model):
    name = models.CharField(max_length=100, unique=True)

    class Meta:
        abstract = True
        ordering = ("name",)

    def __str__(self):
        return self.name


class Company(Named):
    city = models.CharField(max_length=50, blank=True)

    class Meta(Named.Meta):
        verbose_name_plural = "companies"


class Project(Named):
    pass


class Tag(Named):
    pass


class Invoice(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        PAID = "paid"

    number = models.CharField(max_length=20, unique=True)
    company = models.ForeignKey(Company, models.PROTECT)
    project = models.ForeignKey(Project, models.PROTECT, null=True, blank=True)
    tags = models.ManyToManyField(Tag, blank=True)
    issued = models.DateField(null=True, blank=True)
    status = models.CharField(max_length=5, choices=Status, default=Status.DRAFT)
    attachment = models.FileField(upload_to="invoices", blank=True)

    def __str__(self):
        return self.number


class Line(models.Model):
    invoice = models.ForeignKey(Invoice, models.CASCADE)
    description = models.CharField(max_length=100)
    quantity = models.PositiveIntegerField()
    price = models.DecimalField(max_digits=9, decimal_places=2)

    def __str__(self):
        return self.description
