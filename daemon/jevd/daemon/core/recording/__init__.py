"""Steps by meaning: `steps` writes them down, `fit` finds them on a later screen, `templates` keeps them stable."""
