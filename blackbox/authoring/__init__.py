"""Tools for writing scenarios. They return text and findings; the commands print them."""
