"""The thin wrapper. Each function validates its arguments, calls the core, and wraps the result."""
