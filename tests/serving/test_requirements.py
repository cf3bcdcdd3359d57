"""A package that arrives only as another's dependency may come in a version that does not work."""

import re
import sys
from importlib.metadata import packages_distributions

import grimp
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support import ROOT

OWN = ("catalog", "simulator")
PINNED_BY_ITS_MAKERS = {"pydantic_core"}
LISTED = {
    canonicalize_name(each.name): each.specifier
    for name in ("requirements.txt", "requirements-cluster.txt")
    for each in map(Requirement, re.findall(r"^\w.*", (ROOT / name).read_text(), re.MULTILINE))
}


def test_every_imported_package_is_named():
    graph = grimp.build_graph(*OWN, include_external_packages=True, cache_dir=None)
    imported = {module.partition(".")[0] for module in graph.modules}
    outside = imported - {*OWN, *sys.stdlib_module_names, *PINNED_BY_ITS_MAKERS}
    providers = packages_distributions()
    assert [
        m for m in outside if LISTED.keys().isdisjoint(map(canonicalize_name, providers[m]))
    ] == []


def test_twisted_can_be_told_not_to_parse_forms():
    assert "24.11.0" not in LISTED["twisted"]
