"""The scripts and styles of the page."""
