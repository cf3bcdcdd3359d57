"""Jinja with two short cuts, for pages that write thousands of values and call hundreds of macros."""

import html
from typing import Any

from django.utils.safestring import SafeString
from jinja2 import Environment, Undefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape


def escaped(value: object) -> object:
    """What is written is only ever joined, so it need not become a `Markup` first."""
    if type(value) is str:
        return html.escape(value)
    if type(value) is Markup or type(value) is SafeString:
        return value
    # A plain `Undefined` comes from an `if` with no `else`, and is written as nothing.
    return str(value) if type(value) in (int, float, Undefined) else escape(value)


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")


class _Context(Context):
    def call(self, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        """Jinja would inspect a macro at every call, to learn that it wants `eval_ctx`."""
        if type(function) is Macro and kwargs.keys() <= {"_loop_vars"}:
            return function(self.eval_ctx, *args)
        return super().call(function, *args, **kwargs)


class QuickEnvironment(Environment):
    code_generator_class = _Generator
    context_class = _Context
