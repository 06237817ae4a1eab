"""Create the database and the search index that every run starts from."""

import django
from django.core.management import call_command
from django.db import transaction

from tests.apps.oscar import data


def main():
    django.setup()
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        _fill_shop()
    # Oscar lists even a category from the search index, so without this the catalogue is empty.
    call_command("rebuild_index", interactive=False, verbosity=0)


def _fill_shop():
    from django.contrib.auth.models import User
    from oscar.apps.catalogue.categories import create_from_breadcrumbs
    from oscar.apps.catalogue.models import Option, Product, ProductClass
    from oscar.apps.partner.models import Partner

    User.objects.create_user("shopper", data.EMAIL, data.PASSWORD)
    partner = Partner.objects.create(name="Warehouse")
    goods = ProductClass.objects.create(name="Goods")
    size_attribute = goods.attributes.create(name="Size", code="size", type="text")
    message = Option.objects.create(name="Gift message", type=Option.TEXT, required=False)

    def stock(product, price):
        product.stockrecords.create(partner=partner, partner_sku=product.upc, price=price, num_in_stock=500)

    for item in data.PRODUCTS:
        product = Product.objects.create(
            structure=Product.PARENT if item["sizes"] else Product.STANDALONE,
            product_class=goods,
            title=item["title"],
            upc=item["upc"],
            description=item["description"],
        )
        product.categories.add(create_from_breadcrumbs(item["category"]))
        if item["takes_message"]:
            product.product_options.add(message)
        if not item["sizes"]:
            stock(product, item["price"])
        for size in item["sizes"]:
            variant = Product.objects.create(
                structure=Product.CHILD,
                parent=product,
                title=f"{product.title}, {size}",
                upc=product.upc + size[0],
            )
            size_attribute.save_value(variant, size)
            if item["takes_message"]:
                variant.product_options.add(message)
            stock(variant, item["price"])


if __name__ == "__main__":
    main()
