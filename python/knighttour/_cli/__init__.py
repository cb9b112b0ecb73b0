"""The command line. `parser` declares it, `main` runs one of the `commands` and reports its errors."""
