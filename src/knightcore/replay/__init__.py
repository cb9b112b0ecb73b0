"""Replays the log of somebody else's search, and finds its first wrong placement. Begin at replay.pyx."""

from knightcore.replay._replay import LARGEST, Replay, Scanner

__all__ = ["LARGEST", "Replay", "Scanner"]
