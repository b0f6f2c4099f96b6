"""Signing a push as this site (RFC 8292), and encrypting it for one browser (RFC 8291)."""

import re
import time

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.db.models import Q
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from games.core.storage import writing
from lobby.push.models import Signature, SiteKey, Subscription

# Services refuse a token that lasts over a day, by their own clock.
TOKEN_SECONDS = 12 * 3600

_CURVE = ec.SECP256R1()


def public_key() -> str:
    point = _site_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def are_valid(p256dh: str, auth: str) -> bool:
    if not all(re.fullmatch(r"[\w+/-]+={0,2}", key, re.ASCII) for key in (p256dh, auth)):
        return False
    try:
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (65, 16)


def authorization(audience: str, subscription: Subscription) -> str:
    """Every process sends the same token, until it has used half of its life."""
    contact, now = _contact(subscription.host), int(time.time())
    is_fresh = Q(expires__gt=now + TOKEN_SECONDS // 2)
    if kept := Signature.objects.filter(is_fresh, audience=audience, contact=contact).first():
        return kept.header
    from py_vapid import Vapid02

    # Its strict mode refuses good contacts, such as a host name with no dot.
    signer, expires = Vapid02(_site_key(), conf={"no-strict": True}), now + TOKEN_SECONDS
    header = signer.sign({"aud": audience, "exp": expires, "sub": contact})["Authorization"]
    with writing():
        Signature.objects.exclude(is_fresh).delete()
        kept, __ = Signature.objects.get_or_create(
            audience=audience, contact=contact, defaults={"header": header, "expires": expires}
        )
    return kept.header


def encrypt(content: bytes, subscription: Subscription) -> bytes:
    import http_ece

    sealed: bytes = http_ece.encrypt(
        content,
        private_key=ec.generate_private_key(_CURVE),
        dh=urlsafe_base64_decode(subscription.p256dh),
        auth_secret=urlsafe_base64_decode(subscription.auth),
        version="aes128gcm",
    )
    return sealed


def _site_key() -> ec.EllipticCurvePrivateKey:
    if (row := SiteKey.objects.filter(pk=1).first()) is None:
        number = ec.generate_private_key(_CURVE).private_numbers().private_value
        # If another process makes one first, that one stands.
        with writing():
            row, __ = SiteKey.objects.get_or_create(pk=1, defaults={"private": f"{number:064x}"})
    return ec.derive_private_key(int(row.private, 16), _CURVE)


def _contact(host: str) -> str:
    """Whom a push service can write to about this site."""
    if re.fullmatch(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", settings.SITE_CONTACT, re.ASCII):
        return f"mailto:{settings.SITE_CONTACT}"
    return f"https://{host}"
