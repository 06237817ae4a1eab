"""The helpers of exported scripts. showonce never calls them: `linking` copies those that a script needs.

A script is one file, so every name here is unique across these modules and those they import from, and is
imported under its own name. Comments and docstrings are copied too, and speak to the script's maintainer.
"""
