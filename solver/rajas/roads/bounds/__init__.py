"""Bounds on a network's score, and on the road that targets need."""
