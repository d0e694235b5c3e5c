#![no_std]
#[no_mangle]
pub fn first(x: i32) -> i32 { x.max(1) }
