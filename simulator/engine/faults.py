"""Which fault, if any, strikes an attempt: by count, by chance, by the clock or by a quota."""

from collections import Counter, defaultdict, deque
from decimal import Decimal

from simulator.engine.chance import Toss
from simulator.metering.figures import exact_duration, plain
from simulator.scenario.harness import Fault


class Faults:
    def __init__(self, faults: tuple[Fault, ...], seed: int | None) -> None:
        self._faults, self._seed = faults, seed
        self.strikes = [0] * len(faults)
        self.attempts: Counter[tuple[str, str, str]] = Counter()
        """By kind, target and caller. An attempt's number is part of its luck."""
        self._matched = [0] * len(faults)
        self._recent: defaultdict[int, deque[int]] = defaultdict(deque)
        self._told_to_wait: dict[tuple[int, str, str], int] = {}

    def strike(self, kind: str, name: str, now: int, caller: str, request: str) -> Fault | None:
        """The first fault that strikes this attempt. `request` tells one caller's calls apart."""
        self.attempts[kind, name, caller] += 1
        for index, fault in enumerate(self._faults):
            if getattr(fault, kind) != name:
                continue
            early = now < self._told_to_wait.get((index, caller, request), 0)
            if self._is_due(index, now, caller) or early:
                self.strikes[index] += 1
                if fault.retry_after:
                    self._told_to_wait[index, caller, request] = now + fault.retry_after
                return fault
        return None

    def _is_due(self, index: int, now: int, caller: str) -> bool:
        fault = self._faults[index]
        if now < fault.start or (fault.end is not None and now >= fault.end):
            return False
        if self._earlier_attempts(index, now) < fault.after:
            return False
        if fault.times is not None and self.strikes[index] >= fault.times:
            return False
        return fault.rate is None or self._toss(index, caller).comes_up(self._seed)

    def _earlier_attempts(self, index: int, now: int) -> int:
        """In the run, or in the last `per`. This one then counts too, even if it is refused."""
        if per := self._faults[index].per:
            recent = self._recent[index]
            while recent and recent[0] <= now - per:
                recent.popleft()
            recent.append(now)
            return len(recent) - 1
        self._matched[index] += 1
        return self._matched[index] - 1

    def _toss(self, index: int, caller: str) -> Toss:
        fault = self._faults[index]
        kind, name = target = fault.target
        # Counted from the end, so that a fault which a student adds leaves the others' luck alone.
        twins = sum(later.target == target for later in self._faults[index + 1 :])
        attempt = self.attempts[kind, name, caller]
        return Toss(float(fault.rate or 0), f"{kind} fault {twins}", name, caller, attempt)


def fault_cause(fault: Fault | None, name: str) -> str | None:
    """What the caller is told, if the fault makes the attempt fail."""
    if fault and fault.timeout is not None:
        return timeout_cause(name, fault.timeout)
    if fault and fault.retry_after:
        return f"{fault.error} (Retry-After: {plain(Decimal(fault.retry_after) / 1000)})"
    return fault.error if fault else None


def timeout_cause(name: str, ms: int) -> str:
    return f"{name} timed out after {exact_duration(ms)}"
