"""Start the shop, and read its catalogue and baskets."""

import shutil
from contextlib import contextmanager
from pathlib import Path

from tests.apps.support.cells import as_row
from tests.apps.support.django_site import DjangoSite, database_in, django_served, seeded
from tests.apps.support.process import scratch_folder

HERE = Path(__file__).parent


@contextmanager
def running():
    sources = [HERE / "seed.py", HERE / "data.py", HERE / "settings.py"]
    seed = seeded(
        __package__, files=sources, packages=["django", "django-oscar", "django-haystack", "whoosh"]
    )
    with scratch_folder("oscar") as folder:
        shutil.copytree(seed / "index", folder / "index")
        database = database_in(folder, seed)
        # This first page also makes the one thumbnail, which parallel requests would race to write.
        with django_served(__package__, folder, ready_path="/catalogue/") as origin:
            yield Shop(f"{origin}/catalogue/", folder, database)


class Shop(DjangoSite):
    """`url` lists all products, with the categories beside them."""

    def products(self):
        """What the categories list, in no promised order. A product's sizes all have its price."""
        records = self.query(
            """SELECT category.name AS category, product.title, product.upc, product.description,
                      printf('%.2f', min(price)) AS price
               FROM catalogue_product product
               JOIN catalogue_productcategory link ON link.product_id = product.id
               JOIN catalogue_category category ON category.id = link.category_id
               JOIN catalogue_product sold ON product.id IN (sold.id, sold.parent_id)
               JOIN partner_stockrecord stock ON stock.product_id = sold.id
               GROUP BY product.id"""
        )
        return list(map(as_row, records))

    def basket(self):
        """The lines of all baskets, oldest first, in the columns of `basket_rows` and "Quantity".

        Each browser that has not signed in has a basket of its own. Equal lines of one basket merge.
        """
        records = self.query(
            """SELECT coalesce(parent.title, product.title) AS product, size.value_text AS size,
                      json_extract(message.value, '$') AS gift_message, quantity
               FROM basket_line line
               JOIN catalogue_product product ON product.id = line.product_id
               LEFT JOIN catalogue_product parent ON parent.id = product.parent_id
               LEFT JOIN catalogue_productattributevalue size ON size.product_id = product.id
               LEFT JOIN basket_lineattribute message ON message.line_id = line.id
               ORDER BY line.id"""
        )
        return list(map(as_row, records))
