// What is particular to Zig's own bitcode writer: its abbreviations, debug info and constants.
const Pair = struct { first: u7, second: f32 };
const pairs = [_]Pair{ .{ .first = 2, .second = 0.5 }, .{ .first = 3, .second = -1.25 } };

export fn total(count: usize) f32 {
    var sum: f32 = 0;
    for (0..count) |index| sum += pairs[index & 1].second;
    return sum;
}

// The case is a constant expression.
export fn which(address: *u8) u32 {
    return switch (address) {
        @as(*u8, @ptrFromInt(1024)) => 1,
        else => 2,
    };
}

// Its record is that of a narrow integer, and is not sign-extended.
export const wide: i128 = 0xFFFF_FFFF_FFFF_FFFF;
