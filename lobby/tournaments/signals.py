"""What other features may hear of a tournament. It is sent in its transaction."""

from django.dispatch import Signal

# Sent with `tournament`.
created = Signal()
