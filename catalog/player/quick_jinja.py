"""Jinja with short cuts, for pages that write thousands of values and make hundreds of calls."""

import html
import re
from collections.abc import MutableMapping
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

from django.utils.safestring import SafeString
from jinja2 import Environment, Undefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

_has_markup = re.compile("[&<>\"']").search
_INDENTATION = re.compile("^ +", re.MULTILINE)
_FUNCTIONS = (FunctionType, MethodType, BuiltinFunctionType)


def escaped(value: object) -> object:
    """What is written is only ever joined, so it need not become a `Markup` first."""
    if type(value) is str:
        return html.escape(value) if _has_markup(value) else value
    if type(value) is Markup or type(value) is SafeString:
        return value
    # A plain `Undefined` comes from an `if` with no `else`, and is written as nothing.
    return str(value) if type(value) in (int, float, Undefined) else escape(value)


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        """`a.b` asks Python itself, and Jinja only when there is no such attribute."""
        owner, value = self.temporary_identifier(), self.temporary_identifier()
        self.write(f"({value} if ({value} := getattr({owner} := ")
        self.visit(node.node, frame)
        self.write(f", {node.attr!r}, missing)) is not missing")
        self.write(f" else environment.getitem({owner}, {node.attr!r}))")


class _Context(Context):
    def call(self, callee: Any, /, *args: Any, _loop_vars: Any = None, **kwargs: Any) -> Any:
        """Jinja would inspect the callee at length every time, to learn what to pass it first."""
        if "_block_vars" not in kwargs:
            if type(callee) is Macro:
                return callee(self.eval_ctx, *args, **kwargs)
            if type(callee) in _FUNCTIONS:
                wanted = getattr(callee, "jinja_pass_arg", None)
                if wanted is None:
                    return callee(*args, **kwargs)
                if wanted.name == "context" and not _loop_vars:
                    return callee(self, *args, **kwargs)
        return super().call(callee, *args, _loop_vars=_loop_vars, **kwargs)


class QuickEnvironment(Environment):
    code_generator_class = _Generator
    context_class = _Context

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A copy, since every include lists them. So add a global before any template is loaded."""
        return {**self.globals, **(d or {})}

    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """Indentation would be a tenth of a page. One space stays, since it may part two words."""
        return _INDENTATION.sub(" ", super().preprocess(source, name, filename))
