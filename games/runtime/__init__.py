"""The four calls that a feature may ask of the server. The modules beneath are not for features.

- `Topic.announce` tells news once the transaction has committed.
- `every` runs a function again and again.
- `enqueue` stores a job, whose work is declared with `task`.
- `in_thread` lets a consumer call ordinary Django.
"""

from games.runtime.chores import every
from games.runtime.jobs import Queue, Task, TryLater, enqueue, task
from games.runtime.threads import in_thread
from games.runtime.topics import Topic

__all__ = ["Queue", "Task", "Topic", "TryLater", "enqueue", "every", "in_thread", "task"]
