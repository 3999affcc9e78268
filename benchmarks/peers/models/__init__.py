"""One module for each way to solve a case. Each is imported only in its own process."""
