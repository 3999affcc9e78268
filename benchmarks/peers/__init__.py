"""Kibitz beside its peers. Run it as `python benchmarks/peers`."""
