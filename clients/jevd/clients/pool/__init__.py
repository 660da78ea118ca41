"""The client of a pool. It is imported only for `--pool`."""
