"""Writing large tours, and reading them back."""

import pytest

import knighttour as kt

pytestmark = pytest.mark.slow
each_format = pytest.mark.parametrize("suffix", ["csv", "grid", "json", "squares"])


@each_format
def test_saving(race, tmp_path, suffix):
    tour, file = kt.solve(5000), tmp_path / f"tour.{suffix}"
    race("files: save 5000x5000", suffix, lambda: tour.save(file), rounds=1)
    assert file.stat().st_size > len(tour)
    file.unlink()


@each_format
def test_reading(race, tmp_path, suffix):
    tour, file = kt.solve(2000), tmp_path / f"tour.{suffix}"
    tour.save(file)
    assert race("files: read and check 2000x2000", suffix, lambda: kt.verify(file), rounds=1) == tour
