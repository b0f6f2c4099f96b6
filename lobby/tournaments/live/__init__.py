"""What runs on the event loop for tournaments."""
