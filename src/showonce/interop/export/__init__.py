"""A program as a Playwright script that needs no showonce.

`steps`, `locators` and `values` write the job as calls to helpers. The helpers are ordinary modules in `kit`,
from which `linking` copies the definitions that those calls reach. `script` puts the two together.
"""
