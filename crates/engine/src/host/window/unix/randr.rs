//! The refresh rate, from RandR. winit remembers a window's monitor, mode and all, until the window
//! moves.

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::randr::{ConnectionExt as _, GetCrtcInfoReply, ModeFlag, ModeInfo};
use x11rb::protocol::xproto::{ConnectionExt as _, Rectangle, Window};

/// The rate of the monitor that shows most of `window`. `None` if none does, or its mode has no rate.
pub(super) fn millihertz(x: &impl Connection, window: Window) -> Result<Option<u32>, ReplyError> {
    // Unlike `GetScreenResources`, this does not probe the hardware, which would stall a frame.
    let resources = x.randr_get_screen_resources_current(window)?;
    let size = x.get_geometry(window)?.reply()?;
    let corner = x.translate_coordinates(window, size.root, 0, 0)?;
    let resources = resources.reply()?;
    let ask = |&crtc| x.randr_get_crtc_info(crtc, resources.config_timestamp);
    let requests = resources.crtcs.iter().map(ask).collect::<Result<Vec<_>, _>>()?;
    let crtcs = requests.into_iter().map(|it| it.reply()).collect::<Result<Vec<_>, _>>()?;
    let corner = corner.reply()?;
    let area =
        Rectangle { x: corner.dst_x, y: corner.dst_y, width: size.width, height: size.height };
    let mode = |crtc: &GetCrtcInfoReply| resources.modes.iter().find(|mode| mode.id == crtc.mode);
    Ok(showing_most_of(area, &crtcs).and_then(mode).and_then(mode_millihertz))
}

/// Of mirrored monitors, the first.
fn showing_most_of(area: Rectangle, crtcs: &[GetCrtcInfoReply]) -> Option<&GetCrtcInfoReply> {
    let shared_pixels = |crtc: &&GetCrtcInfoReply| {
        overlap((area.x, area.width), (crtc.x, crtc.width))
            * overlap((area.y, area.height), (crtc.y, crtc.height))
    };
    crtcs.iter().rev().filter(|crtc| shared_pixels(crtc) > 0).max_by_key(shared_pixels)
}

/// The length that two intervals share. Each is a start and a length.
fn overlap(a: (i16, u16), b: (i16, u16)) -> i64 {
    let end = |(start, length)| i64::from(start) + i64::from(length);
    (end(a).min(end(b)) - i64::from(a.0.max(b.0))).max(0)
}

/// Pixels a second over pixels a refresh, blanking included.
fn mode_millihertz(mode: &ModeInfo) -> Option<u32> {
    let twice_if = |flag| if mode.mode_flags.contains(flag) { 2 } else { 1 };
    let clock = u64::from(mode.dot_clock) * twice_if(ModeFlag::INTERLACE);
    let pixels = u64::from(mode.htotal) * u64::from(mode.vtotal) * twice_if(ModeFlag::DOUBLE_SCAN);
    (clock * 1000).checked_div(pixels)?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mode_gives_its_rate() {
        let rate = |dot_clock, mode_flags| {
            let (htotal, vtotal) = (2200, 1125);
            mode_millihertz(&ModeInfo {
                dot_clock,
                htotal,
                vtotal,
                mode_flags,
                ..Default::default()
            })
        };
        assert_eq!(rate(148_352_000, ModeFlag::default()), Some(59_940));
        assert_eq!(rate(74_250_000, ModeFlag::INTERLACE), Some(60_000));
        assert_eq!(rate(148_500_000, ModeFlag::DOUBLE_SCAN), Some(30_000));
        assert_eq!(mode_millihertz(&ModeInfo::default()), None);
    }

    #[test]
    fn a_window_belongs_to_the_monitor_that_shows_most_of_it() {
        let crtc =
            |mode, x, width| GetCrtcInfoReply { mode, x, width, height: 800, ..Default::default() };
        let crtcs = [crtc(0, 0, 0), crtc(1, 0, 1000), crtc(2, 1000, 1000), crtc(3, 0, 1000)];
        let mode_at = |x| {
            let window = Rectangle { x, y: -10, width: 200, height: 100 };
            showing_most_of(window, &crtcs).map(|crtc| crtc.mode)
        };
        assert_eq!([-100, 899, 901, 2000].map(mode_at), [Some(1), Some(1), Some(2), None]);
    }
}
