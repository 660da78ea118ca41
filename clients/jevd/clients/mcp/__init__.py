"""`jevd mcp`: the tools through which a coding agent explores an app and leaves a test."""
