import re
import subprocess
import sys
from collections import Counter

from tests.support import ROOT

LINT = (
    "import sys; from importlinter.cli import lint_imports; sys.exit(lint_imports(no_cache=True))"
)


def test_imports_run_one_way():
    result = subprocess.run([sys.executable, "-c", LINT], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
    assert "3 kept" in result.stdout


def test_no_two_classes_share_a_name():
    files = [*ROOT.glob("catalog/**/*.py"), *ROOT.glob("simulator/**/*.py")]
    source = "\n".join(file.read_text("utf-8") for file in files)
    names = Counter(re.findall(r"^class ([A-Z]\w*)", source, re.MULTILINE))
    assert {name for name, count in names.items() if count > 1} == {"Command", "Migration"}
