"""An order form in each of several widget libraries from npm, over one small server."""

from tests.apps.widgets.app import running
from tests.apps.widgets.data import COLUMNS, order_rows
from tests.apps.widgets.teachers import (
    TEACHERS,
    order_from_virtual_list,
    order_with_antd,
    order_with_imask,
    order_with_mui,
    order_with_quill,
    order_with_react_select,
    order_with_shoelace,
    save,
)

__all__ = [
    "COLUMNS",
    "TEACHERS",
    "order_from_virtual_list",
    "order_rows",
    "order_with_antd",
    "order_with_imask",
    "order_with_mui",
    "order_with_quill",
    "order_with_react_select",
    "order_with_shoelace",
    "running",
    "save",
]
