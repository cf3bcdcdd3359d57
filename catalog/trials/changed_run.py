"""A run with some changes: what one set of trials plays."""

from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import urlencode

from django.http import QueryDict

from catalog.player.lab.query import LabQuery, read_query
from catalog.player.url import Changes, PlayerURL
from simulator.playback.replay import Replay
from simulator.playback.trials.running import Trial
from simulator.scenario.scenario import Setup


@dataclass(frozen=True)
class ChangedRun:
    authored: Replay
    lab_query: LabQuery
    changes: Changes
    setup: Setup

    @classmethod
    def read(cls, authored: Replay, query: QueryDict) -> "ChangedRun":
        lab_query = read_query(query, authored.setup)
        experiment, changes = lab_query.experiment, lab_query.changes
        # To one run, naming the case that it has anyway is no change. To trials it ends the mix.
        case = str(query.get("case", "")).strip()
        if case in authored.setup.world.cases and case != authored.setup.harness.case:
            settings = dict(experiment.settings) | {"case": case}
            experiment = replace(experiment, settings=tuple(settings.items()))
            changes = changed(changes, case=case)
        return cls(authored, lab_query, changes, experiment.applied_to(authored.setup))

    def with_changes(self, changes: Changes) -> "ChangedRun":
        return self.read(self.authored, QueryDict(urlencode(changes)))

    def player_url(self) -> PlayerURL:
        return PlayerURL(self.authored.scenario.slug, self.authored.name, changes=self.changes)

    def trial_url(self, trial: Trial) -> str:
        """Where the player shows that very trial."""
        case = {"case": trial.case} if trial.case else {}
        return f"{self._all_but_the_draw}{urlencode({**case, 'seed': trial.seed})}"

    @cached_property
    def _all_but_the_draw(self) -> str:
        """Spelt once, since a page has a thousand of these links."""
        drawn = ("seed", "case") if self.setup.world.cases else ("seed",)
        kept = tuple(pair for pair in self.changes if pair[0] not in drawn)
        return f"{self.player_url().but(changes=kept)}{'&' if kept else '?'}"


def changed(changes: Changes, **settings: str) -> Changes:
    """With these settings in place of any of the same names."""
    return (*(pair for pair in changes if pair[0] not in settings), *settings.items())
