#!/bin/bash
# Makes the binary files here from their sources. Needs Debian's clang-14, clang-22, llvm-14 and
# llvm-22.
set -euo pipefail
cd "$(dirname "$0")"

for release in 14 22; do
  "clang-$release" --target=x86_64-linux-gnu -ffreestanding -fno-ident -fno-discard-value-names -g \
    -fdebug-compilation-dir=. -O0 -Xclang -disable-O0-optnone -c -emit-llvm packets.c \
    -o "packets_$release.bc"
done

bytes=$(llvm-as-14 <shader.ll | od -An -v -tu1 | xargs)
yaml2obj-22 -o shader.dxil <<END
--- !dxcontainer
Header: {Hash: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], Version: {Major: 1, Minor: 0}, PartCount: 1}
Parts:
  - Name: DXIL
    Size: $(($(wc -w <<<"$bytes") + 24))
    Program: {MajorVersion: 6, MinorVersion: 0, ShaderKind: 5, DXILMajorVersion: 1, DXILMinorVersion: 0,
              DXIL: [${bytes// /,}]}
END
