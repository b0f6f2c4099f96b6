"""Subscribing a browser to web push."""

from typing import Annotated

from django.http import HttpRequest
from pydantic import Field
from typing_extensions import TypedDict

from games.api.base import Body, anyone, me, signed_in
from games.api.routes import Created, Router
from lobby.common.shapes import Done
from lobby.push import preferences
from lobby.push.web import keys, subscriptions

router = Router(tags=["push"], auth=signed_in)


class PushKey(TypedDict):
    key: Annotated[str, Field(description="The site's public VAPID key, in base64url")]


class PushState(TypedDict):
    subscribed: bool


class PushEndpoint(Body):
    endpoint: str = Field(max_length=2000)


class BrowserKeys(Body):
    p256dh: str = Field(max_length=100)
    auth: str = Field(max_length=30)


class PushSubscription(PushEndpoint):
    keys: BrowserKeys
    time_zone: str = Field(default="", description="An IANA name, for the daily reminder's hour")


class SeenNotice(Body):
    up_to: int = Field(ge=0, lt=2**63, description="The id of the newest notice that was shown")


@router.get("/push/key", auth=anyone)
def push_key(request: HttpRequest) -> PushKey:
    """The key to give a browser as `applicationServerKey`."""
    return {"key": keys.public_key()}


@router.post("/me/push")
def subscribe(request: HttpRequest, body: PushSubscription) -> Created[Done]:
    """Send my notices to this subscription, in the language of this request."""
    subscriptions.add(request, me(request), body.endpoint, body.keys.p256dh, body.keys.auth)
    preferences.save(me(request), time_zone=body.time_zone)
    return {}


@router.post("/me/push/check")
def check_subscription(request: HttpRequest, body: PushEndpoint) -> PushState:
    """Whether the site still has this subscription of mine."""
    return {"subscribed": subscriptions.exists(me(request), body.endpoint)}


@router.post("/me/push/remove")
def unsubscribe(request: HttpRequest, body: PushEndpoint) -> Done:
    """End a subscription of mine. Doing it again changes nothing."""
    subscriptions.remove(me(request), body.endpoint)
    return {}


@router.post("/me/push/seen")
def mark_seen(request: HttpRequest, body: SeenNotice) -> Done:
    """Push none of my notices up to this one, but for a forfeit's warning. They stay unread."""
    preferences.mark_seen(me(request), body.up_to)
    return {}
