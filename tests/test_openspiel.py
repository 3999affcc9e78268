"""Both table games in OpenSpiel."""

import pickle
import random
import subprocess
import sys

import pytest

import kibitz
from kibitz.openspiel import register


@pytest.fixture
def pyspiel():
    module = pytest.importorskip("pyspiel")
    register()
    return module


def python(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.mark.parametrize(("name", "players"), [("touria", 3), ("rajas", 2), ("rajas", 5)])
def test_openspiel_s_own_test_passes(pyspiel, name, players):
    game = pyspiel.load_game(f"kibitz_{name}", {"players": players, "max_moves": 120})
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("name", ["touria", "rajas"])
def test_a_whole_game_follows_the_referee(pyspiel, name):
    state = pyspiel.load_game(f"kibitz_{name}", {"players": 3, "seed": 4}).new_initial_state()
    position, luck = kibitz.new(name, 3, 4), random.Random(1)
    while moves := position.moves():
        assert state.legal_actions() == list(range(len(moves)))
        if position.at_chance:
            assert state.chance_outcomes() == [
                (n, float(m.probability)) for n, m in enumerate(moves)
            ]
        else:
            assert state.current_player() == position.mover
        action = luck.randrange(len(moves))
        position = position.play(state.action_to_string(action))
        state.apply_action(action)
        assert state.position == position
    assert state.is_terminal()
    assert state.returns() == [{1: 1, 0: -0.5}[share] for share in position.shares]


def test_max_moves_ends_in_a_shared_result_and_leaves_clones_alone(pyspiel):
    game = pyspiel.load_game("kibitz_touria", {"max_moves": 3, "seed": 2})
    state = pickle.loads(pickle.dumps(game)).new_initial_state()
    clone = state.clone()
    for _ in range(3):
        assert not state.is_terminal()
        state.apply_action(0)
    assert (state.is_terminal(), state.returns(), state.legal_actions()) == (True, [0, 0], [])
    assert clone.position == kibitz.new("touria", seed=2)


def test_bad_input_is_named(pyspiel):
    with pytest.raises(kibitz.KibitzError, match="2 to 4 players"):
        pyspiel.load_game("kibitz_touria", {"players": 5})
    with pytest.raises(kibitz.KibitzError, match="max_moves"):
        pyspiel.load_game("kibitz_rajas", {"max_moves": 0})
    with pytest.raises(kibitz.KibitzError, match="no action 999"):
        pyspiel.load_game("kibitz_rajas").new_initial_state().apply_action(999)


def test_without_the_extra_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    with pytest.raises(kibitz.KibitzError, match=r"kibitz\[openspiel\]"):
        register()


def test_importing_registers_nothing(pyspiel):
    code = "import pyspiel, kibitz.openspiel.adapter; print(pyspiel.registered_names())"
    assert "kibitz" not in python(code)


@pytest.mark.parametrize("order", [1, -1])
def test_it_shares_a_process_with_or_tools(pyspiel, order):
    imports = ["import pyspiel", "from ortools.sat.python import cp_model"][::order]
    work = [
        "import kibitz.openspiel; kibitz.openspiel.register()",
        "model = cp_model.CpModel(); model.maximize(model.new_int_var(0, 7, 'x'))",
        "solver = cp_model.CpSolver(); solver.solve(model)",
        "print(solver.objective_value, pyspiel.load_game('kibitz_rajas').num_players())",
    ]
    assert python("\n".join(imports + work)) == "7.0 2"


@pytest.mark.parametrize("name", ["touria", "rajas"])
def test_an_observation_tells_the_positions_of_a_game_apart(pyspiel, name):
    game, luck, seen = pyspiel.load_game(f"kibitz_{name}", {"max_moves": 300}), random.Random(1), {}
    state = game.new_initial_state()
    assert state.observation_tensor(0) != state.observation_tensor(1)
    while not state.is_terminal():
        assert state.observation_string(0) == str(state.position)
        if not state.is_chance_node():
            tensor = tuple(state.observation_tensor(0))
            assert seen.setdefault(tensor, state.position) == state.position
        state.apply_action(luck.choice(state.legal_actions()))
    assert {len(tensor) for tensor in seen} == {game.observation_tensor_size()}


def test_a_seed_that_openspiel_cannot_hold(pyspiel):
    with pytest.raises(kibitz.KibitzError, match="a seed is up to 2147483647"):
        type(pyspiel.load_game("kibitz_rajas"))({"seed": 2**31})


def test_a_q_learner_plays_a_game(pyspiel):
    from open_spiel.python import rl_environment
    from open_spiel.python.algorithms import tabular_qlearner

    environment = rl_environment.Environment("kibitz_rajas")
    actions = environment.action_spec()["num_actions"]
    agents = [tabular_qlearner.QLearner(player, actions) for player in range(2)]
    step = environment.reset()
    while not step.last():
        agent = agents[step.observations["current_player"]]
        step = environment.step([agent.step(step).action])
    for agent in agents:
        agent.step(step)
    assert agents[0].loss is not None and sum(step.rewards) == 0


def test_outcome_sampling_gives_a_policy(pyspiel):
    from open_spiel.python.algorithms import outcome_sampling_mccfr

    game = pyspiel.load_game("kibitz_touria", {"max_moves": 60})
    solver = outcome_sampling_mccfr.OutcomeSamplingSolver(game)
    for _ in range(3):
        solver.iteration()
    policy = solver.average_policy().action_probabilities(game.new_initial_state())
    assert abs(sum(policy.values()) - 1) < 1e-9
