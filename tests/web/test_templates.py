"""What a template names must exist, even in a branch that no other test draws."""

import pytest
from django.template import engines
from django.urls import get_resolver
from django.views.defaults import server_error
from jinja2 import meta, nodes


@pytest.fixture(scope="module")
def env():
    return engines["jinja2"].env


@pytest.fixture(scope="module")
def trees(env):
    return {name: env.parse(env.loader.get_source(env, name)[0]) for name in env.list_templates()}


def calls(tree):
    return [call for call in tree.find_all(nodes.Call) if isinstance(call.node, nodes.Name)]


def macros(tree):
    return {macro.name for macro in tree.find_all(nodes.Macro)}


def test_every_filter_and_file_exists(env, trees):
    for name, tree in trees.items():
        assert {each.name for each in tree.find_all(nodes.Filter)} <= env.filters.keys(), name
        assert set(meta.find_referenced_templates(tree)) - {None} <= trees.keys(), name


def test_every_function_exists(env, trees):
    used = {tree: set(meta.find_referenced_templates(tree)) for tree in trees.values()}
    for name, tree in trees.items():
        includers = [each for each in used if name in used[each]]
        known = {*env.globals, "caller", "loop", "super"}.union(*map(macros, [tree, *includers]))
        for each in tree.find_all(nodes.FromImport):
            known |= macros(trees[each.template.value]) & set(each.names)
        assert {call.node.name for call in calls(tree)} <= known, name


def test_every_route_exists(trees):
    routes = get_resolver().reverse_dict.keys()
    for name, tree in trees.items():
        named = [call.args[0] for call in calls(tree) if call.node.name == "url"]
        assert {each.value for each in named if isinstance(each, nodes.Const)} <= routes, name


def test_the_page_of_a_server_error_needs_no_context(rf):
    page = server_error(rf.get("/lessons/")).text
    assert "<title>Server error · Loopwalk</title>" in page
    assert "aria-current" not in page
