use crate::Error;

/// In UTF-16 up to every second byte is zero. A file with at most one zero in this many bytes is
/// taken for damaged UTF-8 instead.
const BYTES_PER_STRAY_ZERO: usize = 16;

/// Reads a file as editors, shells and spreadsheets save it: UTF-8 or UTF-16 in either byte order,
/// with or without a BOM. Every kind of line end becomes `\n`.
///
/// Bytes of a legacy code page become U+FFFD, so they are harmless in comments and titles.
pub fn decode_text(bytes: &[u8]) -> Result<String, Error> {
    let zeros_from = |start| bytes.iter().skip(start).step_by(2).filter(|&&b| b == 0).count();
    let text = match bytes {
        [0xFF, 0xFE, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ if zeros_from(0).max(zeros_from(1)) <= bytes.len() / BYTES_PER_STRAY_ZERO => {
            String::from_utf8_lossy(bytes).into_owned()
        }
        // Without a BOM, the zero halves of ASCII characters show the byte order.
        _ if zeros_from(1) >= zeros_from(0) => utf16(bytes, u16::from_le_bytes)?,
        _ => utf16(bytes, u16::from_be_bytes)?,
    };
    if text.contains('\0') {
        return Err(Error::NotText);
    }
    // Joined files carry a BOM in the middle, and DOS tools end a file with Ctrl-Z.
    Ok(text
        .trim_end_matches('\x1a')
        .replace('\u{feff}', "")
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Error> {
    let (pairs, []) = bytes.as_chunks() else { return Err(Error::NotText) };
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    text.map_err(|_| Error::NotText)
}
