"""`explain`: why a best line is best. Each game supplies a story and a guide to it."""
