"""The rules that the table and the race share."""
