"""The TeX macros that a page defines, expanded so that its formulas stand on their own."""

import re

# The Stanford Encyclopedia keeps an entry's MathJax settings in this file beside it.
SCRIPT = "local.js"
SCRIPT_TAG = re.compile(rb"""<script\b[^<>]{0,200}src=["']?local\.js\b""")
# Tokens put in for one formula. Past it, as with a macro that uses itself, none is expanded.
MAX_TOKENS = 5_000

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|#[1-9]|.", re.DOTALL)
_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_VALUE = rf"({_STRING})|\[\s*({_STRING})\s*(?:,\s*(\d)\s*)?]"
# Comments and other strings are matched so that a brace in them does not end the list.
_SETTING = re.compile(rf"""//.*|(?<!\w)["']?([A-Za-z]+)["']?\s*:\s*(?:{_VALUE})|{_STRING}|(}})""")
_DEFINERS = frozenset({r"\def", r"\newcommand", r"\renewcommand", r"\DeclareMathOperator"})


class Macros:
    def __init__(self, script: str = "") -> None:
        """`script` may hold settings for MathJax."""
        self._defined: dict[str, tuple[int, list[str]]] = {}
        start = re.search(r"""\b[Mm]acros["']?\s*:\s*\{""", script)
        for setting in _SETTING.finditer(script, start.end()) if start else ():
            name, bare, listed, count, end = setting.groups()
            if end:
                break
            if name:
                body = re.sub(r"\\(.)", r"\1", (bare or listed)[1:-1])
                self._defined[f"\\{name}"] = int(count or 0), _TOKEN.findall(body)

    def expand(self, tex: str) -> str:
        """`tex` without its macros and its definitions, which hold for later formulas too."""
        rest = _TOKEN.findall(tex)[::-1]  # The next token is the last.
        done: list[str] = []
        added = 0
        try:
            while rest:
                if (token := rest.pop()) in _DEFINERS:
                    self._define(token, rest)
                elif token in self._defined:
                    count, body = self._defined[token]
                    given = {f"#{n + 1}": _group(rest) for n in range(count)}
                    for piece in reversed(body):
                        rest += reversed(tokens := given.get(piece, [piece]))
                        if (added := added + len(tokens) + 1) > MAX_TOKENS:
                            return tex
                else:
                    # A name must not run into the letter that an expansion put after it.
                    runs_on = done and token.isalpha() and re.fullmatch(r"\\[A-Za-z]+", done[-1])
                    done.append(f" {token}" if runs_on and token.isascii() else token)
        except IndexError, ValueError:  # An argument or a brace is missing.
            return tex
        return "".join(done)

    def _define(self, definer: str, rest: list[str]) -> None:
        [name] = _group(rest)
        count = 0
        while rest[-1] != "{":  # `#1#2` or `[2]`. Defaults and delimiters are beyond us.
            if (token := rest.pop()).strip() not in ("", "[", "]"):
                count = int(token.removeprefix("#"))
        body = _group(rest)
        is_operator = definer == r"\DeclareMathOperator"
        self._defined[name] = count, [r"\operatorname", "{", *body, "}"] if is_operator else body


def _group(rest: list[str]) -> list[str]:
    """Takes the next token, or those in the next pair of braces."""
    while (token := rest.pop()).isspace():
        pass
    if token != "{":
        return [token]
    tokens, depth = [], 1
    while depth := depth + {"{": 1, "}": -1}.get(token := rest.pop(), 0):
        tokens.append(token)
    return tokens
