"""The pytest plugin. pytest loads it in every project, so it imports the rest of jevd only when that is used."""
