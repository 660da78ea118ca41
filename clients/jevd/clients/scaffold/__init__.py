"""What `jevd init` writes: a first suite and a pipeline for the project in a folder."""
