"""Cuts a text into runs of lines that look alike.

The core parts the text into its numbers and its sketch, in which `Step 12: B3` is `step 0: YX`. A long text
has few different sketches, so `forms` studies each once, and a `page` takes their numbers in bulk.
"""
