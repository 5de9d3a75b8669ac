//! Fullscreen as the window manager has it, by EWMH's `_NET_WM_STATE`. winit does not learn of a
//! change that the user makes there.

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, Window,
};

x11rb::atom_manager! {
    pub(super) Atoms: AtomsCookie { _NET_WM_STATE, _NET_WM_STATE_FULLSCREEN, }
}

/// Several times as many as EWMH defines.
const MAX_STATES: u32 = 64;
/// Says that a request comes from a program, and not from a pager.
const FROM_APPLICATION: u32 = 1;

pub(super) fn get(x: &impl Connection, atoms: &Atoms, window: Window) -> Result<bool, ReplyError> {
    let request = x.get_property(false, window, atoms._NET_WM_STATE, AtomEnum::ATOM, 0, MAX_STATES);
    let reply = request?.reply()?;
    Ok(reply.value32().into_iter().flatten().any(|state| state == atoms._NET_WM_STATE_FULLSCREEN))
}

pub(super) fn set(
    x: &impl Connection,
    atoms: &Atoms,
    window: Window,
    on: bool,
) -> Result<(), ReplyError> {
    let root = x.get_geometry(window)?.reply()?.root;
    let data = [u32::from(on), atoms._NET_WM_STATE_FULLSCREEN, 0, FROM_APPLICATION, 0];
    let message = ClientMessageEvent::new(32, window, atoms._NET_WM_STATE, data);
    let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
    x.send_event(false, root, to_manager, message)?.check()
}
