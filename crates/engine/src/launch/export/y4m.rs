//! YUV4MPEG2, the plain video stream that ffmpeg reads.
//!
//! Colour is kept at full resolution (4:4:4), so that thin lines and text keep theirs. The format
//! cannot name its matrix, and readers assume BT.601 with limited range, so that is what is used.

use evenstep_time::Rate;

/// BT.601 weights of red, green and blue in 16.16 fixed point, and the offset, for Y, Cb and Cr.
const PLANES: [([i32; 3], i32); 3] = [
    ([16_829, 33_039, 6_416], 16),
    ([-9_714, -19_070, 28_784], 128),
    ([28_784, -24_103, -4_681], 128),
];

pub(super) fn check_rate(rate: Rate) -> Result<(), String> {
    let (frames, seconds) = (rate.numerator(), rate.denominator());
    let error = |_| format!("y4m cannot hold the rate {frames}/{seconds}; use fewer digits");
    i32::try_from(frames.max(seconds)).map(drop).map_err(error)
}

pub(super) fn header((width, height): (u32, u32), rate: Rate) -> String {
    let (frames, seconds) = (rate.numerator(), rate.denominator());
    format!("YUV4MPEG2 W{width} H{height} F{frames}:{seconds} Ip A1:1 C444 XCOLORRANGE=LIMITED\n")
}

pub(super) fn append_frame(rgba: &[u8], out: &mut Vec<u8>) {
    out.extend_from_slice(b"FRAME\n");
    for ([red, green, blue], offset) in PLANES {
        let rounded_offset = (offset << 16) + (1 << 15);
        out.extend(rgba.as_chunks().0.iter().map(|&[r, g, b, _]: &[u8; 4]| {
            let weighted = red * i32::from(r) + green * i32::from(g) + blue * i32::from(b);
            ((weighted + rounded_offset) >> 16) as u8
        }));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_have_their_bt601_values() {
        let pixels = [[255, 255, 255, 255], [0, 0, 0, 255], [255, 0, 0, 255], [0, 0, 255, 255]];
        let mut out = Vec::new();
        append_frame(pixels.as_flattened(), &mut out);
        assert_eq!(out[6..], [235, 16, 81, 41, 128, 128, 90, 240, 128, 128, 240, 110]);
    }
}
