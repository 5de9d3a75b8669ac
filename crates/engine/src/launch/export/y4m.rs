//! YUV4MPEG2, the plain video stream that ffmpeg reads.
//!
//! Colour is kept at full resolution (4:4:4), so that thin lines and text keep theirs. The format
//! cannot name its colour matrix, and players guess it from the size, so we use the one they guess.

use evenstep_time::Rate;

/// For Y, Cb and Cr in limited range: the weights of red, green and blue in 16.16 fixed point, and
/// the offset. With the standard's `Kr` and `Kb`, and colours from 0 to 1:
///
/// ```text
/// luma = Kr * red + (1 - Kr - Kb) * green + Kb * blue
/// Y    =  16 + 219 * luma
/// Cb   = 128 + 112 * (blue - luma) / (1 - Kb)
/// Cr   = 128 + 112 * (red - luma) / (1 - Kr)
/// ```
#[derive(Clone, Copy)]
pub(super) struct ColorMatrix([([i32; 3], i32); 3]);

impl ColorMatrix {
    const BT601: Self = Self([
        ([16_829, 33_039, 6_416], 16),
        ([-9_714, -19_070, 28_784], 128),
        ([28_784, -24_103, -4_681], 128),
    ]);
    const BT709: Self = Self([
        ([11_966, 40_254, 4_064], 16),
        ([-6_596, -22_188, 28_784], 128),
        ([28_784, -26_145, -2_639], 128),
    ]);

    /// mpv's rule: what is as wide as 720p, or taller than PAL, is high definition.
    pub(super) fn for_size((width, height): (u32, u32)) -> Self {
        if width >= 1280 || height > 576 { Self::BT709 } else { Self::BT601 }
    }
}

pub(super) fn check_rate(rate: Rate) -> Result<(), String> {
    let (frames, seconds) = (rate.numerator(), rate.denominator());
    let error = |_| format!("y4m cannot hold the rate {frames}/{seconds}; use fewer digits");
    i32::try_from(frames.max(seconds)).map(drop).map_err(error)
}

pub(super) fn header((width, height): (u32, u32), rate: Rate) -> String {
    let (frames, seconds) = (rate.numerator(), rate.denominator());
    format!("YUV4MPEG2 W{width} H{height} F{frames}:{seconds} Ip A1:1 C444 XCOLORRANGE=LIMITED\n")
}

pub(super) fn append_frame(rgba: &[u8], matrix: ColorMatrix, out: &mut Vec<u8>) {
    out.extend_from_slice(b"FRAME\n");
    for ([red, green, blue], offset) in matrix.0 {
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
        append_frame(pixels.as_flattened(), ColorMatrix::BT601, &mut out);
        assert_eq!(out[6..], [235, 16, 81, 41, 128, 128, 90, 240, 128, 128, 240, 110]);
    }

    #[test]
    fn colours_have_their_bt709_values() {
        let pixels = [[255, 255, 255, 255], [0, 0, 0, 255], [255, 0, 0, 255], [0, 0, 255, 255]];
        let mut out = Vec::new();
        append_frame(pixels.as_flattened(), ColorMatrix::BT709, &mut out);
        assert_eq!(out[6..], [235, 16, 63, 32, 128, 128, 102, 240, 128, 128, 240, 118]);
    }
}
