"""News between threads and processes, and the queues that keep the event loop free."""
