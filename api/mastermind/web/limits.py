"""How much a client may send, and how long it may take."""

KIB = 1024

MAX_HEAD_BYTES = 64 * KIB
MAX_HEADER_FIELDS = 2000  # a tiny field takes thirty times its size in memory
MAX_QUERY_PARAMETERS = 100
MAX_BODY_BYTES = 64 * KIB
MAX_BODY_CHUNKS = 2000  # each costs a call from the parser, however small it is
MAX_FORM_FIELDS = 100
MAX_REQUEST_BYTES = 512 * KIB  # with the framing of its chunks
MAX_PIPELINED_REQUESTS = 50
MAX_PIPELINED_BYTES = 16 * KIB
MAX_ERRORS = 20  # in one response

REQUEST_SECONDS = 10.0  # for a request to arrive whole
UNREAD_RESPONSE_SECONDS = 60.0  # how long a client may stop reading a response
