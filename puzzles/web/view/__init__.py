"""The modules that draw positions and take taps."""
