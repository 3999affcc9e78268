"""The whole game of Touria, for two to four players."""
