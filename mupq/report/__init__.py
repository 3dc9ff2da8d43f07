"""Results as a page, as Markdown and as the tables of the docs. docs/reports.md describes them."""
