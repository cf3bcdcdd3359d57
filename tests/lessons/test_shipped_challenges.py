"""The shipped challenges reward good engineering, and no recipe solves them."""

import random
import shutil
from datetime import date
from decimal import Decimal

import pytest
import yaml

from simulator.engine import simulate
from simulator.lessons.challenge import fixed_settings, withdrawn_models
from simulator.lessons.course import course
from simulator.lessons.days import mark_day
from simulator.library import Library
from simulator.metering.prices import refresh
from simulator.playback.experiment import FACT, read_setting
from simulator.scenario.harness import SETTINGS, Harness
from tests.support import SCENARIOS, SHIPPED


def challenges(library):
    lessons = course(library).for_students
    return {each.id: (lesson, each) for lesson in lessons for each in lesson.challenges}


CHALLENGES = challenges(SHIPPED)
EXAMPLES = {name: setting.example for name, setting in SETTINGS.items()}
STOCK = {name: example for name, example in EXAMPLES.items() if example}
ALL_ON = {name: "on" for name, example in EXAMPLES.items() if not example}
BRUTE = {"tool_retries": "20", "backoff": "off", "max_turns": "off"}
MODELS = SHIPPED.get("react").scenario.models
CHEAPEST = min(MODELS, key=lambda name: MODELS[name].input_price)


def failed_days(name, settings, among=CHALLENGES):
    """As on the page, a setting that the challenge fixes is not applied."""
    lesson, challenge = among[name]
    start = lesson.run_named(challenge.run).played
    fixed = fixed_settings(challenge, start)
    changes = tuple(
        read_setting(key, str(value), start.setup)
        for key, value in settings.items()
        if key not in fixed
    )
    return [day.name for day in lesson.days(challenge) if not mark_day(day, changes).passed]


def solution(name):
    return dict(CHALLENGES[name][1].solution)


@pytest.mark.parametrize("only_controls", [False, True])
@pytest.mark.parametrize(
    "recipe",
    [
        ALL_ON,
        STOCK,
        STOCK | ALL_ON,
        BRUTE | {"model": CHEAPEST},
        BRUTE | {"model": "gpt-6-luna", "drop_thoughts": "on", "prompt_cache": "on"},
    ],
    ids=["everything on", "stock values", "both", "brute force", "brute force, cached"],
)
def test_no_recipe_solves_more_than_two(recipe, only_controls):
    solved = []
    for name, (_, challenge) in CHALLENGES.items():
        offered = challenge.controls if only_controls else recipe
        if not failed_days(name, {key: recipe[key] for key in offered if key in recipe}):
            solved.append(name)
    assert len(solved) <= 2, solved


@pytest.mark.parametrize(
    ("name", "change", "days"),
    [
        # No cap
        ("slow-not-stuck", {"max_turns": "off"}, ["stuck"]),
        ("carrier-down", {"max_tool_failures": "off", "token_budget": "off"}, ["down"]),
        # Too tight a cap
        ("slow-not-stuck", {"max_turns": 10}, ["slow"]),
        ("carrier-down", {"tool_retries": 0}, ["stumble", "restart"]),
        ("waiting-or-stuck", {"repeat_nudge": 3}, ["slow"]),
        ("crowded-window", {"max_observation_tokens": 200}, ["banner"]),
        # Hammering
        ("tokyo-on-a-busy-day", {"tool_retries": 20}, ["down"]),
        ("logs-on-a-budget", {"tool_retries": 20}, ["down"]),
        ("provider-goes-down", {"model_retries": 20}, ["down"]),
        ("bad-afternoon", {"tool_retries": 20, "backoff": "off"}, ["restart"]),
        # Ignoring Retry-After, or an error that cannot pass
        ("bad-afternoon", {"heed_errors": "off"}, ["quota"]),
        ("provider-goes-down", {"heed_errors": "off"}, ["rush"]),
        ("tune-before-rewriting", {"heed_errors": "off"}, ["quota"]),
        ("handbook-stays", {"heed_errors": "off"}, ["locked-out"]),
        # Blind retries of an effect
        ("slow-courier", {"idempotency": "off"}, ["flaky", "hang"]),
        # Too little of a remedy, and too much
        ("size-the-search", {"fact.width": 1}, ["misranked"]),
        ("size-the-search", {"fact.width": 3}, ["usual", "misranked", "busy", "restart"]),
        ("one-slow-branch", {"tool_timeout": "3s"}, ["slow-carrier"]),
        ("one-slow-branch", {"tool_retries": 3}, ["warehouse"]),
        ("when-to-replan", {"repeat_nudge": 4}, ["slow"]),
        ("when-to-replan", {"repeat_nudge": 8, "max_turns": 40}, ["stuck", "nowhere"]),
        ("keep-the-closed-card", {"max_observation_tokens": 200}, ["buried"]),
        ("keep-the-closed-card", {"max_observation_tokens": 3000}, ["usual"]),
        # The cheapest model
        ("a-million-tickets", {"model": "gpt-6-luna"}, ["hinted"]),
    ],
)
def test_where_a_bad_habit_loses(name, change, days):
    assert failed_days(name, solution(name) | change) == days


def offering(*settings):
    return [name for name, (_, each) in CHALLENGES.items() if {*settings} & {*each.controls}]


@pytest.mark.parametrize("name", offering("tool_retries", "model_retries"))
def test_twenty_instant_retries_fail(name):
    hammering = {"tool_retries": 20, "model_retries": 20, "backoff": "off"}
    assert failed_days(name, solution(name) | hammering)


@pytest.mark.parametrize("name", offering("backoff"))
def test_where_backoff_is_offered_no_number_of_instant_retries_will_do(name):
    for count in (1, 2, 3, 5, 10):
        instant = {"tool_retries": count, "model_retries": count, "backoff": "off"}
        assert failed_days(name, solution(name) | instant), count


OTHER_SOLUTIONS = {
    "a-quicker-swap": {"fact.calling": "independent calls together", "fact.errors": "helpful",
                       "tool_retries": 2, "backoff": "1s"},
    "a-million-tickets": {"model": "claude-haiku-4-5"},
    "tokyo-on-a-busy-day": {"max_turns": 10, "tool_retries": 4},
    "provider-goes-down": {"failover": "claude-sonnet-5-5", "model_retries": 2, "backoff": "1s",
                           "heed_errors": "on"},
    "carrier-down": {"tool_retries": 3, "backoff": "500ms", "max_tool_failures": 1},
    "slow-not-stuck": {"repeat_stop": "off", "max_turns": 20, "repeat_nudge": 11,
                       "compact_at": "70%"},
    "logs-on-a-budget": {"compact_at": "35%", "tool_retries": 4},
    "handbook-stays": {"prompt_cache": "on", "tool_retries": 5, "heed_errors": "on"},
    "waiting-or-stuck": {"repeat_nudge": 7, "max_observation_tokens": 200, "max_turns": 25},
    "crowded-window": {"max_observation_tokens": 500, "prompt_cache": "on", "tool_retries": 4},
    "bad-afternoon": {"failover": "gpt-6.2-sol", "tool_retries": 4, "backoff": "1s",
                      "heed_errors": "on"},
    "slow-courier": {"tool_retries": 2, "idempotency": "on", "tool_timeout": "2s",
                     "heed_errors": "on", "backoff": "1500ms"},
    "tune-before-rewriting": {"prompt_cache": "on", "tool_retries": 2, "heed_errors": "on",
                              "backoff": "1500ms"},
    "size-the-search": {"fact.width": 2, "model_retries": 4, "backoff": "2s"},
    "one-slow-branch": {"tool_timeout": "4500ms", "max_tool_failures": 1, "tool_retries": 1},
    "when-to-replan": {"repeat_nudge": 5, "max_turns": 30},
    "keep-the-closed-card": {"max_observation_tokens": 1000, "compact_at": "off"},
}  # fmt: skip


@pytest.mark.parametrize("name", [name for name in CHALLENGES if CHALLENGES[name][1].controls])
def test_more_than_one_set_of_values_passes(name):
    assert failed_days(name, OTHER_SOLUTIONS[name]) == []


@pytest.mark.parametrize("name", CHALLENGES)
def test_every_setting_of_the_solution_is_needed_and_on_show(name):
    settings, challenge = solution(name), CHALLENGES[name][1]
    assert set(settings) <= {*challenge.controls, *(FACT + key for key in challenge.decisions)}
    for key in settings:
        assert failed_days(name, {k: value for k, value in settings.items() if k != key}), key


@pytest.mark.parametrize("name", CHALLENGES)
def test_a_models_quality_is_fixed_or_assumed_aloud(name):
    lesson, challenge = CHALLENGES[name]
    fixed = fixed_settings(challenge, lesson.run_named(challenge.run).played)
    assert len(challenge.days) > 1 and "drop_thoughts" in fixed
    assert challenge.assumes or ("model" in fixed and "failover" not in challenge.controls)


@pytest.mark.parametrize("name", ["a-million-tickets", "provider-goes-down"])
def test_a_retired_model_is_no_way_round_a_days_faults(name):
    lesson, challenge = CHALLENGES[name]
    withdrawn = withdrawn_models(challenge, lesson.run_named(challenge.run).played)
    assert withdrawn == {name for name, model in MODELS.items() if model.shutdown_on} != set()


def rewrite(path, reprice):
    table = yaml.load(path.read_bytes(), yaml.BaseLoader)
    for model in table["models"].values():
        old = {key: Decimal(value) for key, value in model.items() if key.endswith("_price")}
        model |= {key: f"{price:.6f}" for key, price in reprice(old).items()}
    path.write_text(yaml.safe_dump(table), "utf-8")


def scaled(times):
    return lambda path: rewrite(path, lambda old: {k: v * Decimal(times) for k, v in old.items()})


def shuffled(seed):
    """Each model moves by itself, and takes ratios that one provider or another has had."""
    rng = random.Random(seed)

    def reprice(old):
        ratios = {
            "input_price": ["1"],
            "output_price": ["4", "5", "6", "8"],
            "cached_price": ["0.025", "0.05", "0.1", "0.25"],
            "cache_write_price": ["1", "1.25"],
        }
        base = old["input_price"] * rng.randint(75, 133) / 100
        return {key: base * Decimal(rng.choice(ratios[key])) for key in old}

    return lambda path: rewrite(path, reprice)


REPRICINGS = {
    "a tenth": scaled("0.1"),
    "seven times": scaled("7"),
    **{f"shuffled {seed}": shuffled(seed) for seed in range(3)},
    "as announced for next year": lambda path: refresh(path, date(2027, 6, 1)),
}


@pytest.mark.parametrize("repricing", REPRICINGS)
def test_the_challenges_survive_a_change_of_every_price(tmp_path, repricing):
    folder = shutil.copytree(SCENARIOS, tmp_path / "scenarios")
    REPRICINGS[repricing](folder / "models.yaml")
    library = Library([folder])
    assert library.models()[0] != SHIPPED.models()[0]
    assert course(library).broken == {}  # a lesson loads only if its solutions pass
    repriced = challenges(library)
    for name, settings in OTHER_SOLUTIONS.items():
        assert failed_days(name, settings, repriced) == [], name


@pytest.mark.parametrize("name", CHALLENGES)
def test_a_challenge_names_settings_as_the_lab_labels_them(name):
    challenge = CHALLENGES[name][1]
    words = f"{challenge.text} {challenge.hint} {challenge.why}"
    assert [key for key in Harness.model_fields if "_" in key and key in words] == []


@pytest.mark.parametrize("name", ["tokyo-on-a-busy-day", "handbook-stays", "crowded-window"])
def test_the_solutions_retries_get_past_a_busy_tool_without_another_model_call(name):
    lesson, challenge = CHALLENGES[name]
    start = lesson.run_named(challenge.run).played
    changes = tuple(read_setting(k, str(v), start.setup) for k, v in solution(name).items())
    days = {day.name: day for day in lesson.days(challenge)}
    calls = [
        simulate(day.experiment(0, changes).applied_to(day.start.setup)).totals.model_calls
        for day in (days.get("good") or days["usual"], days["busy"])
    ]
    assert calls[0] == calls[1]
