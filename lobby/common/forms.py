"""What every form shares. A form reads the fields, and the service that it feeds decides."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms

from games.core.refusals import Refusal

VERBATIM = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class Form(forms.Form):
    refusal: Refusal | None = None

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.label_suffix = ""

    @contextmanager
    def showing_refusal(self, field: str | None = None, **by_code: str | None) -> Iterator[None]:
        """A refusal becomes an error on `field`, or on the one named for its code."""
        try:
            yield
        except Refusal as refusal:
            self.refusal = refusal
            culprit = None if refusal.retry_after else by_code.get(refusal.code, field)
            self.add_error(culprit, refusal.message)
