#!/bin/bash
# Makes the files in this folder from the sources beside them.
# Needs Debian's clang-22, clang-tools-22, lld-22 and llvm-22, rustc and python3.
set -euo pipefail
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

compile() {
  local target=$1 source=$2 output=$3
  shift 3
  clang-22 --target="$target" -O1 -fno-ident -c "$source" -o "$output" "$@"
}

for name in first second; do
  compile x86_64-linux-gnu $name.c "$work/$name.bc" -emit-llvm
  compile x86_64-linux-gnu $name.c "$work/$name.o" -fembed-bitcode
  compile arm64-apple-macos $name.c "$work/$name.macho" -fembed-bitcode
  compile x86_64-windows-msvc $name.c "$work/$name.obj" -fembed-bitcode
done

cp "$work/first.bc" bare.bc
compile arm64-apple-macos first.c wrapped.bc -emit-llvm
llvm-cat-22 "$work"/{first,second}.bc -o two_modules.bc

cp "$work/first.o" elf64.o
compile powerpc-linux-gnu first.c elf32_big_endian.o -fembed-bitcode
compile x86_64-linux-gnu first.c fat_lto.o -flto -ffat-lto-objects
compile x86_64-linux-gnu first.c no_bitcode.o
ld.lld-22 --entry=first "$work"/{first,second}.o -o linked.elf

cp "$work/first.macho" mach_o64.o
compile i386-apple-macos10.13 second.c mach_o32.o -fembed-bitcode
llvm-ar-22 --format=darwin rcD "$work/arm64.a" mach_o64.o
llvm-lipo-22 -create mach_o32.o "$work/arm64.a" -segalign i386 10 -segalign arm64 10 -output universal.o

cp "$work/first.obj" coff.obj
lld-link-22 /brepro /entry:first /subsystem:console "$work"/{first,second}.obj /out:linked.exe
clang-22 --target=x86_64-windows-gnu -O1 -fno-ident -fembed-bitcode -S first.c -o - |
  llvm-mc-22 --triple=x86_64-windows-gnu --filetype=obj -o "$work/gnu.obj"
objcopy -O pe-bigobj-x86-64 "$work/gnu.obj" big_object.obj

compile wasm32 first.c wasm.o -fembed-bitcode

rustc --crate-type=rlib -O -Cembed-bitcode=yes --remap-path-prefix="$PWD"=. first.rs -o rust.rlib

size=$(stat -c %s bare.bc)
yaml2obj-22 -o shader.dxbc <<END
--- !dxcontainer
Header: {Hash: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], Version: {Major: 1, Minor: 0}, PartCount: 2}
Parts:
  - {Name: SFI0, Size: 8}
  - Name: DXIL
    Size: $((size + 24))
    Program: {MajorVersion: 6, MinorVersion: 0, ShaderKind: 5, DXILMajorVersion: 1, DXILMinorVersion: 0,
              DXIL: [$(od -An -v -tu1 bare.bc | xargs | tr ' ' ,)]}
END

cp "$work/second.o" "$work/a_member_with_a_long_name.o"
for format in gnu bsd; do
  rm -f $format.a
  llvm-ar-22 --format=$format rcD $format.a "$work/first.bc" first.c "$work/a_member_with_a_long_name.o"
done
llvm-as-22 <symbols.ll >"$work/symbols.bc"
(cd "$work" && llvm-ar-22 --format=coff rcD coff.a first.bc second.bc symbols.bc)
llvm-ar-22 --format=darwin rcD "$work/darwin.a" "$work/first.bc" mach_o64.o "$work/second.bc"
SYM64_THRESHOLD=0 llvm-ar-22 --format=gnu rcD "$work/gnu64.a" "$work"/{first,second}.bc
cp "$work"/{coff,darwin,gnu64}.a .
rm -f thin.a thin_nested.a
llvm-ar-22 rcTD thin.a bare.bc first.c wrapped.bc
ar rcTDS thin_nested.a gnu.a
compile x86_64-apple-macos second.c "$work/x86.bc" -emit-llvm
llvm-lipo-22 -create wrapped.bc "$work/x86.bc" -segalign x86_64 40 -segalign arm64 40 -output universal.bc

# Offloading, as clang's drivers do it.
for processor in gfx90a:first gfx10-3-generic:second; do
  flags=(-mcpu="${processor%:*}" -nogpulib -emit-llvm)
  compile amdgcn-amd-amdhsa "${processor#*:}.c" "$work/${processor#*:}.gpu.bc" "${flags[@]}"
  llvm-dis-22 <"$work/${processor#*:}.gpu.bc" >"$work/${processor#*:}.gpu.ll"
done
bundle() {
  local type=$1 host=$2 device=$3 output=$4 hip=hip-amdgcn-amd-amdhsa
  shift 4
  clang-offload-bundler-22 --type="$type" --output="$output" "$@" \
    --targets=host-x86_64-unknown-linux-gnu,$hip--gfx90a:xnack+,$hip--gfx10-3-generic \
    --input="$host" --input="$work/first.gpu.$device" --input="$work/second.gpu.$device"
}
bundle bc /dev/null bc bundle.bc --bundle-align=64
bundle bc /dev/null bc compressed_bundle.bc --compress
bundle ll /dev/null ll bundle.ll
bundle o no_bitcode.o bc hip.o
llvm-offload-binary-22 -o offload.bin \
  --image="file=$work/first.gpu.bc,triple=amdgcn-amd-amdhsa,arch=gfx90a,kind=openmp" \
  --image="file=$work/second.gpu.bc,triple=amdgcn-amd-amdhsa,arch=gfx10-3-generic,kind=openmp"
compile x86_64-linux-gnu first.c openmp.o -Xclang -fembed-offload-object=offload.bin

python3 make.py
chmod -x ./*.elf ./*.exe ./*.o ./*.obj
