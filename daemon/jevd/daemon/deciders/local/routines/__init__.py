"""Clauses that stand for a few steps which go the same way in most apps."""
