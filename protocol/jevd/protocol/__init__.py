"""The wire: typed requests, results, events and errors, and JSON-RPC framing. Nothing here does I/O."""

VERSION = "0.2.0"

# A protocol version only ever gains methods, events and fields. The number rises when an old client would misread it.
PROTOCOL = 1
OLDEST_PROTOCOL = 1
# The handshake's reply has both, so that a client knows before its first call.
PROTOCOL_HEADER = "Jevd-Protocol"
OLDEST_PROTOCOL_HEADER = "Jevd-Oldest-Protocol"
