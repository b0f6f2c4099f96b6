"""What other features may hear of a tournament. Each is sent with `tournament`, in its
transaction."""

from django.dispatch import Signal

created = Signal()
# Over or cancelled. Each `Entrant` then holds its final points.
ended = Signal()
