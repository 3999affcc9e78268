"""The pictures that are played on."""
