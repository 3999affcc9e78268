"""The style sheets. `bundle.py` joins them."""
