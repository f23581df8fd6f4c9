"""Sphinx's settings for the manual. `docs/build` runs it."""

import carryless

project = "carryless"
release = carryless.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc"]
exclude_patterns = ["requirements.txt"]

# Headings get the anchors that they have in a repository's own view of the pages.
myst_heading_anchors = 3

# Docstrings put code between single backticks.
default_role = "code"
autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_member_order = "groupwise"

html_theme = "furo"
html_title = "carryless"
html_show_copyright = False
html_copy_source = False
