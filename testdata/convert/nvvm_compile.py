#!/usr/bin/env python3
"""Verifies and compiles bitcode with libNVVM, and prints the PTX. It needs no GPU.

usage: nvvm_compile.py LIBNVVM FILE [OPTION...]
"""

import ctypes
import pathlib
import sys


def main(library: str, path: str, *options: str) -> None:
    nvvm = ctypes.CDLL(library)
    program = ctypes.c_void_p()

    def text_of(what: str) -> str:
        size = ctypes.c_size_t()
        getattr(nvvm, f"nvvmGet{what}Size")(program, ctypes.byref(size))
        buffer = ctypes.create_string_buffer(size.value)
        getattr(nvvm, f"nvvmGet{what}")(program, buffer)
        return buffer.value.decode()

    bitcode = pathlib.Path(path).read_bytes()
    words = (ctypes.c_char_p * len(options))(*(option.encode() for option in options))
    if (
        nvvm.nvvmCreateProgram(ctypes.byref(program))
        or nvvm.nvvmAddModuleToProgram(program, bitcode, ctypes.c_size_t(len(bitcode)), b"module")
        or nvvm.nvvmVerifyProgram(program, len(options), words)
        or nvvm.nvvmCompileProgram(program, len(options), words)
    ):
        sys.exit(text_of("ProgramLog"))
    print(text_of("CompiledResult"))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
