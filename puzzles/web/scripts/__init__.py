"""The components. `bundle.py` joins them."""
