"""What runs on the event loop: sockets, the move path, the clock and the relay."""
