"""For make.sh: the containers that no packaged tool writes."""
import hashlib
import pathlib
import struct
import zlib


def read(name: str) -> bytes:
    return pathlib.Path(name).read_bytes()


def write(name: str, data: bytes) -> None:
    pathlib.Path(name).write_bytes(data)


def zlib_bundle(bundle: bytes) -> bytes:
    packed = zlib.compress(bundle)
    sizes = struct.pack("<HHII", 2, 0, 24 + len(packed), len(bundle))
    return b"CCOB" + sizes + hashlib.md5(bundle).digest()[:8] + packed


def debug_shader(bitcode: bytes) -> bytes:
    program = struct.pack("<II4sIII", 0x50060, 6 + len(bitcode) // 4, b"DXIL", 0x100, 16,
                          len(bitcode)) + bitcode
    parts = [(b"SFI0", bytes(8)), (b"ILDB", program), (b"ILDN", b"\0\0\5\0a.pdb\0\0\0"),
             (b"HASH", bytes(4) + hashlib.md5(bitcode).digest()), (b"DXIL", program),
             (b"PRIV", b"mine")]
    start = 32 + 4 * len(parts)
    table = data = b""
    for name, content in parts:
        table += struct.pack("<I", start + len(data))
        data += name + struct.pack("<I", len(content)) + content
    sizes = struct.pack("<HHII", 1, 0, start + len(data), len(parts))
    return b"DXBC" + bytes(16) + sizes + table + data


def tag(name: bytes, data: bytes) -> bytes:
    return name + struct.pack("<H", len(data)) + data


def metallib(module: bytes) -> bytes:
    functions = b""
    for number, name in enumerate([b"one\0", b"two\0"]):
        tags = (tag(b"NAME", name) + tag(b"HASH", hashlib.sha256(module).digest()) +
                tag(b"OFFT", struct.pack("<3Q", 0, 0, number * len(module))) +
                tag(b"MDSZ", struct.pack("<Q", len(module))) + b"ENDT")
        functions += struct.pack("<I", 4 + len(tags)) + tags
    metadata, reflection = b"\x08\0\0\0ENDT", b"reflection"
    public = 92 + len(functions) + 48
    modules = public + 2 * len(metadata)
    end = modules + 2 * len(module)
    header = b"MTLB" + struct.pack("<3HBBI9Q", 0x8001, 2, 7, 0, 0x81, 14, end + len(reflection), 88,
                                   len(functions), public, 8, public + 8, 8, modules,
                                   2 * len(module))
    extension = (tag(b"RLST", struct.pack("<2Q", end, len(reflection))) +
                 tag(b"UUID", bytes(range(16))) + b"ENDT")
    return (header + struct.pack("<I", 2) + functions + extension + 2 * metadata + 2 * module +
            reflection)


def offload_binary_2(images: list[tuple[bytes, bytes]]) -> bytes:
    """LLVM 23's form: all entries, then their rows of strings, the strings and the images."""
    strings = b"\0arch\0"
    rows_start = 32 + 40 * len(images)
    strings_start = rows_start + 24 * len(images)
    images_start = strings_start + 64
    entries = rows = data = b""
    for processor, image in images:
        entries += struct.pack("<HHI4Q", 2, 1, 0, rows_start + len(rows), 1,
                               images_start + len(data), len(image))
        rows += struct.pack("<3Q", strings_start + 1, strings_start + len(strings), len(processor))
        strings += processor + b"\0"
        data += image
    body = entries + rows + strings.ljust(64, b"\0") + data + bytes(-len(data) % 8)
    return b"\x10\xff\x10\xad" + struct.pack("<I3Q", 2, 32 + len(body), 32, len(images)) + body


write("offload_2.bin",
      offload_binary_2([(b"gfx90a", read("bare.bc")), (b"sm_80", read("bare.bc"))]))
write("zlib_bundle.bc", zlib_bundle(read("bundle.bc")))
write("debug_shader.dxbc", debug_shader(read("bare.bc")))
write("library.metallib", metallib(read("wrapped.bc")))
