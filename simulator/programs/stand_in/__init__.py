"""The one model that serves any program in any world. docs/stand-in.md gives its rules.

Its reply is a function of the request, the world and one coin.
"""

from simulator.programs.stand_in.person import approval
from simulator.programs.stand_in.rules import RULES, Caveat
from simulator.programs.stand_in.turn import reply
from simulator.programs.stand_in.words import ending, spoken

__all__ = ["RULES", "Caveat", "approval", "ending", "reply", "spoken"]
