"""Web push: subscriptions, and the delivery of messages to them."""
