from django.db import models


class Uptime(models.Model):
    """A stretch of time during which some process served the site. The gaps are outages."""

    since = models.DateTimeField()
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.since} to {self.until}"


class Overload(models.Model):
    """A stretch of time during which a process was up, but too busy to serve its players."""

    since = models.DateTimeField()
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.since} to {self.until}"
