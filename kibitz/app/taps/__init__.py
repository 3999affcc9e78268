"""A position's legal moves as taps: on spots of its picture, or on buttons."""
