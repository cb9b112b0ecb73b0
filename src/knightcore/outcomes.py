"""The two ways in which a method ends without an answer. The wrapper puts them into words."""


class Unsolved(Exception):
    """A method ended without a tour or a count."""


class Impossible(Unsolved):
    """There is no tour. `proof` names the argument, and `squares` and `numbers` are its facts."""

    def __init__(
        self,
        proof: str,
        squares: tuple[int, ...] = (),
        numbers: tuple[int, ...] = (),
        placements: int | None = None,
    ) -> None:
        self.proof = proof
        self.squares = squares
        self.numbers = numbers
        self.placements = placements


class Stopped(Unsolved):
    """A limit ran out, and nothing is known. `numbers` say by how much, `path` is the walk so far."""

    def __init__(self, cause: str, numbers: tuple[float, ...] = (), path: bytes | None = None) -> None:
        self.cause = cause
        self.numbers = numbers
        self.path = path
