"""Hashing the secret keys of players, owners and entrants. Only the hashes are stored."""

import hmac
from hashlib import sha256


def hash_key(key: str) -> str:
    # A random key needs no salt or stretching. "surrogatepass" is there because a wrong key that
    # came from JSON can contain a lone surrogate.
    return sha256(key.encode(errors="surrogatepass")).hexdigest()


def is_key_for(key_hash: str, key: str | None) -> bool:
    return hmac.compare_digest(hash_key(key or ""), key_hash)
