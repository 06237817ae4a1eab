"""A script that writes an NSS database in the folder given, trusting the authorities on its input, in hex.

NSS has one database for a whole process, which threads and other libraries would share. So this gets its own.
"""

import ctypes
import sys
from collections.abc import Iterable
from pathlib import Path

# In NSS's certdb.h: CERTDB_VALID_CA | CERTDB_TRUSTED_CA, which `certutil -t` writes as "C".
_ISSUES_FOR_SERVERS = 0x08 | 0x10


def _write_database(folder: Path, authorities: Iterable[bytes]) -> None:
    """What `certutil -A` does. That tool is seldom installed, while every Chromium needs these libraries."""
    nss, smime, handle = ctypes.CDLL("libnss3.so"), ctypes.CDLL("libsmime3.so"), ctypes.c_void_p
    for function in (
        nss.PK11_GetInternalKeySlot,
        nss.CERT_GetDefaultCertDB,
        smime.CERT_DecodeCertFromPackage,
    ):
        function.restype = handle
    if nss.NSS_InitReadWrite(b"sql:" + bytes(folder)):
        raise OSError("NSS did not start")
    slot = handle(nss.PK11_GetInternalKeySlot())
    try:
        nss.PK11_InitPin(slot, None, b"")
        trust = (ctypes.c_uint * 3)(_ISSUES_FOR_SERVERS, 0, 0)
        for number, der in enumerate(authorities):
            # One that NSS cannot read stays untrusted, and the browser says so if a site needs it.
            if certificate := handle(smime.CERT_DecodeCertFromPackage(der, len(der))):
                nss.PK11_ImportCert(slot, certificate, ctypes.c_ulong(0), b"authority %d" % number, 0)
                nss.CERT_ChangeCertTrust(handle(nss.CERT_GetDefaultCertDB()), certificate, trust)
                nss.CERT_DestroyCertificate(certificate)
    finally:
        nss.PK11_FreeSlot(slot)
        nss.NSS_Shutdown()


if __name__ == "__main__":
    _write_database(Path(sys.argv[1]), map(bytes.fromhex, sys.stdin))
