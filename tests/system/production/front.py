"""A site behind a TLS proxy."""

import ssl
import subprocess

import httpx

from tests.support.services import program


def make_certificate(folder):
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext"
    files = "subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
    command = [program("openssl"), *certificate.split(), *files.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


class Front:
    """The site as the world reaches it."""

    def __init__(self, site, port):
        self.site, self.url = site, f"https://localhost:{port}"
        self.tls = ssl.create_default_context(cafile=site.folder / "fullchain.pem")

    def client(self, address="127.0.0.1"):
        transport = httpx.HTTPTransport(verify=self.tls, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, trust_env=False)
