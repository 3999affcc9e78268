"""Duels: positions at the table with one winning idea. The referee alone proves them."""
