"""The pictures, styles and components that the puzzle site and the app share."""
