from django.contrib import admin

from tests.apps.django_admin.office.models import Company, Customer, Invoice, Line, Project, Tag


@admin.register(Customer)
class CustomerAdmin(admin.ModelAdmin):
    list_display = ("name", "email", "tier", "active")
    list_per_page = 20
    search_fields = ("name", "email")
    radio_fields = {"contact_by": admin.HORIZONTAL}  # noqa: RUF012


@admin.register(Company, Project, Tag)
class NamedAdmin(admin.ModelAdmin):
    list_per_page = 20
    search_fields = ("name",)


class LineInline(admin.TabularInline):
    model = Line
    extra = 1


@admin.register(Invoice)
class InvoiceAdmin(admin.ModelAdmin):
    list_display = ("number", "company", "issued", "status")
    list_filter = ("status",)
    list_per_page = 20
    ordering = ("id",)
    search_fields = ("number",)
    autocomplete_fields = ("company", "tags")
    raw_id_fields = ("project",)
    inlines = (LineInline,)
    actions = ("mark_paid",)

    @admin.action(description="Mark selected invoices as paid")
    def mark_paid(self, request, queryset):
        count = queryset.update(status=Invoice.Status.PAID)
        self.message_user(request, f"Invoices marked as paid: {count}.")
