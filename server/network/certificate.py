"""The self-signed certificate that lets pupils' browsers use a camera."""

import ipaddress
import re
import ssl
import time
from base64 import b64decode
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from pathlib import Path

from game_rules.errors import UserError
from server.data_folder import write_private

# Apple's systems refuse a certificate that lasts more than 825 days.
_LIFE = timedelta(days=820)
_RENEW_AFTER = timedelta(days=800)
_PEM_CERTIFICATE = re.compile(rb"-----BEGIN CERTIFICATE-----((?:\s*[\w+/=]{4})+)\s*-----END")


def ensure_certificate(path: Path, hosts: Iterable[str]) -> None:
    """Keeps the one there is, since every new certificate is a new warning on every device."""
    if not _is_usable(path) or time.time() - path.stat().st_mtime > _RENEW_AFTER.total_seconds():
        write_private(path, [_key_and_certificate(hosts)])


def fingerprint(path: Path) -> str:
    """The SHA-256 of a PEM file's first certificate, which is the one that a client is shown."""
    if not (found := _PEM_CERTIFICATE.search(path.read_bytes())):
        raise UserError(f"{path} holds no PEM certificate; check --cert.")
    return sha256(b64decode(found[1])).hexdigest()


def _is_usable(path: Path) -> bool:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)
    except FileNotFoundError, ssl.SSLError:
        return False
    return True


def _key_and_certificate(hosts: Iterable[str]) -> bytes:
    # Needed on the first start alone, and slow to import.
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.x509.oid import ExtendedKeyUsageOID

    def alternative_name(host: str) -> x509.GeneralName:
        try:
            return x509.IPAddress(ipaddress.ip_address(host))
        except ValueError:
            return x509.DNSName(host.encode("idna").decode())

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Handplay")])
    yesterday = datetime.now(UTC) - timedelta(days=1)
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(yesterday)
        .not_valid_after(yesterday + _LIFE)
        .add_extension(x509.SubjectAlternativeName(map(alternative_name, hosts)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    return key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    ) + certificate.public_bytes(pem)
