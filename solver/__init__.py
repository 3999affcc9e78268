"""The engines, and the answers that they give."""
