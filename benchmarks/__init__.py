"""`make bench`: the real server under load from bots that use only the API and sockets."""
