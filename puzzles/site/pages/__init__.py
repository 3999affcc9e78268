"""The screens of the site, and what a browser remembers."""
