"""A module for each command, with NAME, SUMMARY, EXAMPLES, add_options(parser) and run(options)."""
