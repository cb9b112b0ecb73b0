"""Audits the log of a student's search. Begin at audit.py."""
