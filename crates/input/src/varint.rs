//! Unsigned LEB128.

/// The bit of a varint's byte that says another follows.
const CONTINUATION_BIT: u8 = 0x80;

pub(crate) const TRUNCATED: &str = "a section is cut short";

pub(crate) fn write(out: &mut Vec<u8>, mut value: u64) {
    while value >= u64::from(CONTINUATION_BIT) {
        out.push(value as u8 | CONTINUATION_BIT);
        value >>= 7;
    }
    out.push(value as u8);
}

/// Takes one from the front of `bytes`. The error is the rule that they break.
pub(crate) fn read(bytes: &mut &[u8]) -> Result<u64, &'static str> {
    let mut value = 0_u128;
    for shift in (0..u64::BITS).step_by(7) {
        let byte = bytes.split_off_first().ok_or(TRUNCATED)?;
        value |= u128::from(byte & !CONTINUATION_BIT) << shift;
        if byte & CONTINUATION_BIT == 0 {
            return value.try_into().map_err(|_| "a number is too large");
        }
    }
    Err("a number does not end")
}

/// Takes a length, and then that many bytes.
pub(crate) fn read_prefixed<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8], &'static str> {
    let length = usize::try_from(read(bytes)?).map_err(|_| TRUNCATED)?;
    bytes.split_off(..length).ok_or(TRUNCATED)
}
