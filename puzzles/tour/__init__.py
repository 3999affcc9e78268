"""The generator of the calendar "tour". It is frozen, as `v1` is, whose parts it builds on."""
