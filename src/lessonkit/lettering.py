"""The maths in a figure's words, as Unicode: `$h_1$` becomes an italic h and a subscript 1.

Those words can change with every view, and the page has no TeX. It sets Unicode's mathematical
letters in the equations' own font.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

# As in the prose, a dollar beside a space or before a digit is only a dollar.
MATHS = re.compile(r"\$(?!\s)([^$]*[^$\s])\$(?!\d)")
TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)

GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "varsigma sigma tau upsilon phi chi psi omega"
)
SIGNS = (
    "cdot · times × approx ≈ le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ pm ± infty ∞ to → mid | | ‖ sum Σ "
    "sim ∼ propto ∝ in ∈ top T ell ℓ partial ∂ nabla ∇ dots … ldots … circ ° ast * % % { { } } "
    "log log exp exp min min max max sin sin cos cos"
)
COMMANDS = {
    **{name: chr(ord("α") + index) for index, name in enumerate(GREEK.split())},
    **{name.title(): chr(ord("Α") + index) for index, name in enumerate(GREEK.split())},
    **dict(zip(SIGNS.split()[::2], SIGNS.split()[1::2], strict=True)),
    **{",": " ", " ": " ", "left": "", "right": ""},
}
ACCENTS = {"hat": "\u0302", "tilde": "\u0303", "bar": "\u0304"}
SCRIPTS = {
    "_": dict(
        zip("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
    ),
    "^": dict(zip("0123456789+−=()dijkmntxT*°", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵈⁱʲᵏᵐⁿᵗˣᵀ*°", strict=True)),
}
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzαβγδεζηθικλμνξοπρςστυφχψω"


def _alphabet(latin: int, greek: int) -> dict[str, str]:
    codes = [*range(latin, latin + 52), *range(greek, greek + 25)]
    return dict(zip(LETTERS, map(chr, codes), strict=True))


# Unicode keeps the italic h apart, as Planck's constant.
ITALIC = _alphabet(0x1D434, 0x1D6FC) | {"h": "ℎ"}
BOLD = _alphabet(0x1D468, 0x1D736)
FONTS = {"boldsymbol": BOLD, "mathbf": BOLD, "mathrm": {}, "text": {}, "operatorname": {}}


def lettered(words: object) -> str:
    """`words`, with what stands between dollars set as maths."""
    return MATHS.sub(lambda found: _formula(found[1]), str(words))


@lru_cache(maxsize=256)
def _formula(tex: str) -> str:
    return _group(iter(TOKEN.findall(tex)), ITALIC)


def _group(tokens: Iterator[str], font: dict[str, str]) -> str:
    return "".join(_set(token, tokens, font) for token in iter(lambda: next(tokens, "}"), "}"))


def _set(token: str, rest: Iterator[str], font: dict[str, str]) -> str:
    def argument(font: dict[str, str] = font) -> str:
        return _set(next((each for each in rest if each != " "), ""), rest, font)

    if token == "{":
        return _group(rest, font)
    if token in SCRIPTS:
        script = argument({})
        if lacking := set(script) - set(SCRIPTS[token]):
            known = "".join(SCRIPTS[token])
            raise ValueError(f"a figure cannot set {min(lacking)!r} after {token}; only {known}")
        return "".join(SCRIPTS[token][each] for each in script)
    if not token.startswith("\\"):
        return font.get(token, "−" if token == "-" else token)
    command = token[1:]
    if command in FONTS:
        return argument(FONTS[command])
    if command in ACCENTS:
        return argument() + ACCENTS[command]
    if command == "sqrt":
        return "√" + _bracketed(argument())
    if command == "frac":
        return f"{_bracketed(argument())}/{_bracketed(argument())}"
    if command not in COMMANDS:
        raise ValueError(
            f"a figure cannot set \\{command}: it takes letters, Greek, common signs, _ and ^, but "
            "not a lesson's macros. Type the character itself, or move the maths to the caption"
        )
    return font.get(COMMANDS[command], COMMANDS[command])


def _bracketed(part: str) -> str:
    return part if len(part) == 1 or part.isdecimal() else f"({part})"
