"""A run's state, with a model that writes its calls for another program to read."""

from hashlib import blake2b

from simulator.engine.state import RunState
from simulator.metering.chat import Call
from simulator.scenario.scenario import Setup


class LiveState(RunState):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._allowed = None  # it outlives the page that built it, and cannot be played again
        self._malformed_calls = {malformed.tool: malformed for malformed in setup.malformed_calls}

    def new_call(self, name: str, arguments: str) -> Call:
        """With a seed, its id cannot be guessed, as a provider's cannot."""
        if malformed := self._malformed_calls.pop(name, None):
            name, arguments = malformed.applied_to(arguments)
        call = super().new_call(name, arguments)
        if self.harness.seed is None:
            return call
        digest = blake2b(f"{self.harness.seed} {call.id}".encode(), digest_size=5)
        return Call(f"call_{digest.hexdigest()}", name, arguments)
