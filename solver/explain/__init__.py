"""`explain`: why a best line is best. Each kind of position has a package of its own here."""
