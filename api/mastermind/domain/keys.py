"""Keys that prove who owns a challenge or a match, or who sits in a seat. Only hashes are kept."""

import hmac
from hashlib import sha256


def hash_key(key: str) -> str:
    # A random key needs no salt or stretching. A wrong one from JSON can hold a lone surrogate.
    return sha256(key.encode(errors="surrogatepass")).hexdigest()


def is_key_for(key_hash: str, key: str | None) -> bool:
    return hmac.compare_digest(hash_key(key or ""), key_hash)
