"""Text, pictures and files. They load on first use, and know boards and paths, but not the values above."""
