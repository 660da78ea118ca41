"""`jevd attach`. Only app.py, forms.py, panes.py and rows.py know Textual."""
