"""The rules that the table, the combo and the road problem share."""
