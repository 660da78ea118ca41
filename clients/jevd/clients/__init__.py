"""Everything that talks to a daemon: the Python client, the command line, suites and reports."""
