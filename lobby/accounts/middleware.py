"""Sessions and CSRF, fitted for a site where a guest has nothing but a cookie."""

from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.middleware.csrf import CsrfViewMiddleware


class Sessions(SessionMiddleware):
    pass


class Csrf(CsrfViewMiddleware):
    pass


class Authentication(AuthenticationMiddleware):
    pass
