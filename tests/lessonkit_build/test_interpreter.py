"""The patch to Pyodide's WebAssembly, with Node's engine as the judge."""

import subprocess

import pytest

from lessonkit_build.errors import LessonError
from lessonkit_build.runtime.interpreter import IDLE_CATCH, steadied

CALL = """const module = new WebAssembly.Module(fs.readFileSync(0));
console.log(new WebAssembly.Instance(module).exports.f(20))"""
TAGS = "0d03 01 0001"


def module(padding, tags=TAGS):
    """Two functions. The larger, f, has local variables of two types, and adds 22."""
    larger = bytes.fromhex("02 017e 027f" + "01" * padding + "2000 4116 6a 0b")
    code = bytes.fromhex("02 04 0020000b") + bytes([len(larger)]) + larger
    types, functions, exports = "010a 02 60017f017f 60017f00", "0303 02 0000", "0705 01 0166 0001"
    head = bytes.fromhex("0061736d 01000000" + types + functions + tags + exports)
    return head + bytes([10, len(code)]) + code


# The patch takes the size of the section, and then of the function too, to a second byte.
@pytest.mark.parametrize("padding", [0, 100, 108])
def test_only_the_largest_function_gains_a_catch_and_it_computes_the_same(padding):
    patched = steadied(module(padding))
    assert patched.count(IDLE_CATCH) == 1
    assert bytes.fromhex("02 017e 027f") + IDLE_CATCH in patched
    assert subprocess.check_output(["node", "--eval", CALL], input=patched) == b"42\n"


def test_a_module_that_cannot_take_the_patch_fails_the_build():
    with pytest.raises(LessonError, match=r"(?s)patch Pyodide's interpreter.*tag"):
        steadied(module(0, tags=""))
