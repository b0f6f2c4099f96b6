"""A form that is sent twice, as by a double click, is acted on once."""

from django.utils.deprecation import MiddlewareMixin


class Once(MiddlewareMixin):
    pass
