"""How much a connection may send, and how long it may take."""

MAX_HEAD_BYTES = 64 * 1024
MAX_HEADER_FIELDS = 2000  # a tiny field takes thirty times its size in memory
MAX_REQUEST_BYTES = 512 * 1024  # room for the largest head, and the largest body in 1-byte chunks

PARSED_AT_ONCE_BYTES = 2048
MAX_UNPARSED_BYTES = 128 * 1024  # past this, the connection is not read until it has caught up
MAX_UNPARSED_BYTES_IN_ALL = 24 * 1024 * 1024  # enough for 64 connections that pipeline

REQUEST_SECONDS = 10.0  # for a request to arrive whole
UNREAD_REPLY_SECONDS = 60.0  # for the client to take any more of a reply
SHUTDOWN_SECONDS = 2.0  # replaces both of those once the service is stopping
LINGER_SECONDS = 1.0  # for the client to read a refusal, before its connection is closed
CHECK_EVERY_SECONDS = 0.25
