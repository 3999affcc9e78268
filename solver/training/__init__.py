"""Fitting the network to an edition by self-play."""
