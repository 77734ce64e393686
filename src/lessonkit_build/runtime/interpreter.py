"""Marks Python's interpreter loop, in Pyodide's WebAssembly, so that Chromium compiles it once.

V8 bets that each indirect call goes where it has gone so far. At a lost bet it discards the
optimised function, up to ten times, and this one is so large that demos stutter until it has been
compiled again. V8 never discards a function that has a `catch`, so we add one that nothing reaches.
The format is https://webassembly.github.io/spec/core/binary/.
"""

import tempfile
from io import BytesIO
from pathlib import Path

from lessonkit_build.toolchain import node_tool, run

HEADER_BYTES = 8
CODE_SECTION = b"\x0a"
# try { if (0) throw tag0(0) } catch_all {}
IDLE_CATCH = bytes.fromhex("0640 4100 0440 4100 0800 0b 19 0b")
COMPILE = "new WebAssembly.Module(fs.readFileSync(process.argv[1]))"


def steadied(module: bytes) -> bytes:
    """`module`, with an idle `catch` at the start of its largest function."""
    reader = BytesIO(module)
    pieces = [reader.read(HEADER_BYTES)]
    while kind := reader.read(1):
        section = reader.read(_read_number(reader))
        pieces += [kind, _sized(_steadied_code(section) if kind == CODE_SECTION else section)]
    return _checked(b"".join(pieces))


def _checked(module: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "pyodide.asm.wasm")
        file.write_bytes(module)
        run([node_tool("node"), "--eval", COMPILE, file], "patch Pyodide's interpreter")
    return module


def _steadied_code(section: bytes) -> bytes:
    reader = BytesIO(section)
    bodies = [reader.read(_read_number(reader)) for _ in range(_read_number(reader))]
    largest = max(bodies, key=len)
    bodies[bodies.index(largest)] = _with_catch(largest)
    return _number(len(bodies)) + b"".join(map(_sized, bodies))


def _with_catch(body: bytes) -> bytes:
    reader = BytesIO(body)
    # The instructions follow a list of local variables, each a count and a type.
    for _ in range(2 * _read_number(reader)):
        _read_number(reader)
    return body[: reader.tell()] + IDLE_CATCH + reader.read()


def _read_number(reader: BytesIO) -> int:
    """Seven bits to a byte, the lowest first. The eighth says that more follow."""
    [byte] = reader.read(1)
    return byte if byte < 128 else byte - 128 + 128 * _read_number(reader)


def _number(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value % 128 + 128]) + _number(value // 128)


def _sized(content: bytes) -> bytes:
    return _number(len(content)) + content
