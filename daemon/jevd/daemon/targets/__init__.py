"""The apps under test, behind one interface."""
