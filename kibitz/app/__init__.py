"""The app: a local server, and the page that it serves. All of it is internal."""
