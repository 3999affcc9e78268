"""What the pictures of every game share: SVG elements, text, layout and colours."""
