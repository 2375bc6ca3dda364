"""Keys that prove who owns a challenge or a match, or who sits in a seat. Only hashes are kept."""

import hmac
from hashlib import sha256


def hash_key(key: str) -> str:
    return sha256(key.encode()).hexdigest()  # a random key needs no salt or stretching


def is_key_for(key_hash: str, key: str | None) -> bool:
    return hmac.compare_digest(hash_key(key or ""), key_hash)
