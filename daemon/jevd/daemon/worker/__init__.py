"""A daemon as a worker of a pool. It is imported only for `jevd serve --pool`."""
