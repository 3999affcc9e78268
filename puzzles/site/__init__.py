"""The static site: its data and files in Python, and the page itself in JavaScript."""
