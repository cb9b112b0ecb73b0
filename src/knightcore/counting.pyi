from knightcore.crew import Crew
from knightcore.problem import Problem

def count(problem: Problem, directed: bool, crew: Crew) -> int: ...
