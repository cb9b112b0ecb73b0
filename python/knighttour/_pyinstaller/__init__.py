"""Lets PyInstaller freeze a program that uses knighttour. It finds this through pyproject.toml."""

from pathlib import Path


def hook_folders() -> list[str]:
    return [str(Path(__file__).parent)]
