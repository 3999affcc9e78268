"""The Dice Charmers in SVG."""
