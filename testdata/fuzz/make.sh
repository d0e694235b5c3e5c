#!/bin/bash
# Makes the fuzzers' seeds from control.c and exceptions.cc.
# Needs Debian's clang-14, clang-22, llvm-14 and llvm-22.
set -euo pipefail
cd "$(dirname "$0")"

# usage: seed NAME VERSION TARGET SOURCE FLAG...
seed() {
  "clang-$2" --target="$3" -O1 -fno-ident -fdebug-compilation-dir=. -emit-llvm -c "${@:4}" -o "$1.bc"
  "llvm-dis-$2" "$1.bc"
}

seed control 22 x86_64-linux-gnu control.c -fno-discard-value-names
seed typed_pointers 14 x86_64-linux-gnu control.c -gline-tables-only
seed landing_pads 22 x86_64-linux-gnu exceptions.cc -g
seed funclets 14 x86_64-windows-msvc exceptions.cc
