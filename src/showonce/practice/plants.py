"""The catalogue of the practice site: a list with pages, and a page for each item."""

from dataclasses import dataclass

PAGE_SIZE = 8
_NAMES = (
    ("Lavender", "Lavandula angustifolia"),
    ("Rosemary", "Salvia rosmarinus"),
    ("Foxglove", "Digitalis purpurea"),
    ("Snowdrop", "Galanthus nivalis"),
    ("Honeysuckle", "Lonicera periclymenum"),
    ("Sweet pea", "Lathyrus odoratus"),
    ("Cornflower", "Centaurea cyanus"),
    ("Primrose", "Primula vulgaris"),
    ("Thyme", "Thymus vulgaris"),
    ("Hollyhock", "Alcea rosea"),
    ("Bluebell", "Hyacinthoides non-scripta"),
    ("Yarrow", "Achillea millefolium"),
    ("Columbine", "Aquilegia vulgaris"),
    ("Marigold", "Calendula officinalis"),
    ("Borage", "Borago officinalis"),
    ("Heather", "Calluna vulgaris"),
    ("Oxeye daisy", "Leucanthemum vulgare"),
    ("Sea holly", "Eryngium maritimum"),
    ("Chives", "Allium schoenoprasum"),
    ("Field poppy", "Papaver rhoeas"),
)


@dataclass(frozen=True)
class Plant:
    number: int
    name: str
    latin_name: str
    price: str
    stock: int


PLANTS = tuple(
    Plant(
        number,
        name,
        latin_name,
        price=f"£{3 + number * 7 % 11}.{number * 35 % 100:02}",
        stock=number * 37 % 90,
    )
    for number, (name, latin_name) in enumerate(_NAMES, 1)
)
PAGES = tuple(PLANTS[start : start + PAGE_SIZE] for start in range(0, len(PLANTS), PAGE_SIZE))
