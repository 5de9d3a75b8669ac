use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::randr::{ConnectionExt as _, ModeInfo, Rotation, SetConfig};
use x11rb::protocol::xfixes::ConnectionExt as _;
use x11rb::protocol::xproto::{self, ConnectionExt as _, ImageFormat, MapState, PropMode};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::process::Process;
use crate::{Area, Picture, eventually, until};

/// The name of weston's socket, in the desktop's own folder.
const WAYLAND_SOCKET: &str = "wayland-test";

/// What arranges the windows of a [`Desktop`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manager {
    /// Nothing: a bare X server.
    None,
    /// openbox. Alt-F4 closes a window, Alt-F10 maximises it, and Alt-F11 toggles fullscreen.
    Openbox {
        /// Whether it animates minimising, which happens to tell the window that it is covered.
        animated: bool,
    },
    /// weston, shown on the X server so that it has a keyboard. Programs see only Wayland.
    Weston,
}

/// A private X server with a window manager or compositor. All of it ends when this is dropped.
#[derive(Debug)]
pub struct Desktop {
    manager: Manager,
    connection: RustConnection,
    display: String,
    // Dropped in this order.
    manager_process: Option<Process>,
    server: Process,
    folder: TempDir,
}

impl Desktop {
    /// The whole screen: room for a demo at twice its size.
    pub const SCREEN: Area = Area::new(0, 0, 1700, 1300);

    /// Starts a desktop, and returns once it can take a window.
    pub fn start(manager: Manager) -> Desktop {
        Desktop::with_beat(manager, 60)
    }

    /// The same, with this many refreshes a second. The monitor does not say how many.
    pub fn with_beat(manager: Manager, hertz: u32) -> Desktop {
        Desktop::with_screen(manager, hertz, Desktop::SCREEN)
    }

    /// The same, on a screen of another size than [`SCREEN`](Self::SCREEN).
    pub fn with_screen(manager: Manager, hertz: u32, Area { width, height, .. }: Area) -> Desktop {
        let options = format!(
            "-displayfd 1 -nolisten tcp -noreset -fakescreenfps {hertz} -screen 0 {width}x{height}x24"
        );
        let server = Process::start(Command::new("Xvfb").args(options.split(' ')));
        let number: u32 =
            eventually("Xvfb is ready", || server.stdout().strip_suffix('\n')?.parse().ok());
        let display = format!(":{number}");
        let (connection, _) = RustConnection::connect(Some(&display)).unwrap();
        let folder = TempDir::new().unwrap();
        let mut desktop =
            Desktop { manager, connection, display, manager_process: None, server, folder };
        desktop.set_scale(1);
        desktop.manager_process = match manager {
            Manager::None => None,
            Manager::Openbox { animated } => Some(desktop.start_openbox(animated)),
            Manager::Weston => Some(desktop.start_weston()),
        };
        desktop
    }

    fn start_openbox(&self, animated: bool) -> Process {
        let (settings, ready) = (self.path("rc.xml"), self.path("openbox-ready"));
        let animated = if animated { "yes" } else { "no" };
        fs::write(&settings, include_str!("openbox.xml").replace("ANIMATED", animated)).unwrap();
        let mut command = self.x11_command("openbox");
        command.arg("--sm-disable").arg("--config-file").arg(settings);
        let openbox = Process::start(command.arg("--startup").arg(format!("touch {ready:?}")));
        until("openbox is ready", || ready.exists());
        openbox
    }

    fn start_weston(&self) -> Process {
        // Weston learns where the pointer is when it enters, and can miss that while starting.
        self.xdotool("mousemove 1500 1000");
        let settings = self.path("weston.ini");
        fs::write(&settings, include_str!("weston.ini")).unwrap();
        let mut command = self.x11_command("weston");
        command.args(["--backend=x11-backend.so", "--use-pixman", "--width=1100", "--height=800"]);
        command.arg(format!("--config={}", settings.display()));
        let weston = Process::start(command.arg(format!("--socket={WAYLAND_SOCKET}")));
        until("weston is ready", || self.path(WAYLAND_SOCKET).exists());
        weston
    }

    /// A place for a file that lasts as long as the desktop.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn x11_command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = without_display(program);
        command.env("DISPLAY", &self.display).env("XDG_RUNTIME_DIR", self.folder.path());
        command.env("XDG_DATA_HOME", self.path("data"));
        command
    }

    /// A command whose windows open on this desktop.
    pub(crate) fn command(&self, program: &Path) -> Command {
        let mut command = self.x11_command(program);
        if self.manager == Manager::Weston {
            command.env_remove("DISPLAY").env("WAYLAND_DISPLAY", WAYLAND_SOCKET);
        }
        command
    }

    /// Runs xdotool with these words, and returns what it printed if it succeeded.
    pub fn try_xdotool(&self, words: &str) -> Option<String> {
        let mut xdotool = Process::start(self.x11_command("xdotool").args(words.split(' ')));
        xdotool.wait().success().then(|| xdotool.stdout().trim().to_owned())
    }

    /// Runs xdotool with these words, such as `key space`.
    #[track_caller]
    pub fn xdotool(&self, words: &str) -> String {
        self.try_xdotool(words).unwrap_or_else(|| panic!("`xdotool {words}` failed"))
    }

    /// Clicks at a place in `area`.
    pub fn click(&self, area: Area, x: i32, y: i32) {
        self.xdotool(&format!("mousemove {} {} click 1", area.x + x, area.y + y));
    }

    /// Moves the key with this X keycode at once, without the cost of starting xdotool.
    pub fn set_key(&self, keycode: u8, down: bool) {
        let kind = if down { xproto::KEY_PRESS_EVENT } else { xproto::KEY_RELEASE_EVENT };
        self.connection.xtest_fake_input(kind, keycode, 0, x11rb::NONE, 0, 0, 0).unwrap();
        self.connection.flush().unwrap();
    }

    /// What the screen shows in `area`.
    pub fn picture(&self, area: Area) -> Picture {
        let (x, y, width, height) = (area.x as i16, area.y as i16, area.width, area.height);
        let format = ImageFormat::Z_PIXMAP;
        let request =
            self.connection.get_image(format, self.root(), x, y, width as u16, height as u16, !0);
        Picture::from_bgrx(width as usize, &request.unwrap().reply().unwrap().data)
    }

    /// Covers `area` with a white window and takes that away, so that what was under it is lost.
    pub fn cover_briefly(&self, area: Area) {
        let cover = self.connection.generate_id().unwrap();
        let (x, y, width, height) =
            (area.x as i16, area.y as i16, area.width as u16, area.height as u16);
        let options =
            xproto::CreateWindowAux::new().background_pixel(0xffffff).override_redirect(1);
        let class = xproto::WindowClass::INPUT_OUTPUT;
        self.connection
            .create_window(0, cover, self.root(), x, y, width, height, 0, class, 0, &options)
            .unwrap();
        self.connection.map_window(cover).unwrap();
        self.connection.destroy_window(cover).unwrap().check().unwrap();
    }

    /// Paints `area` white on an X window, and does not tell its program.
    pub fn scribble(&self, window: u32, area: Area) {
        let brush = self.connection.generate_id().unwrap();
        self.connection
            .create_gc(brush, window, &xproto::CreateGCAux::new().foreground(0xffffff))
            .unwrap();
        let (x, y, width, height) =
            (area.x as i16, area.y as i16, area.width as u16, area.height as u16);
        let rect = xproto::Rectangle { x, y, width, height };
        self.connection.poly_fill_rectangle(window, brush, &[rect]).unwrap().check().unwrap();
    }

    /// Where on the screen the inside of an X window is.
    pub fn area_of(&self, window: u32) -> Area {
        let size = self.connection.get_geometry(window).unwrap().reply().unwrap();
        let corner = self.connection.translate_coordinates(window, self.root(), 0, 0);
        let corner = corner.unwrap().reply().unwrap();
        Area::new(corner.dst_x.into(), corner.dst_y.into(), size.width.into(), size.height.into())
    }

    /// An X window's icon: its width, its height, and its pixels as `0xAARRGGBB`.
    pub fn icon_of(&self, window: u32) -> Vec<u32> {
        let x = &self.connection;
        let name = x.intern_atom(false, b"_NET_WM_ICON").unwrap().reply().unwrap().atom;
        let icon = x.get_property(false, window, name, xproto::AtomEnum::CARDINAL, 0, u32::MAX);
        icon.unwrap().reply().unwrap().value32().into_iter().flatten().collect()
    }

    /// Whether an X window is on the screen.
    pub fn shows(&self, window: u32) -> bool {
        let attributes = self.connection.get_window_attributes(window).unwrap().reply();
        attributes.is_ok_and(|attributes| attributes.map_state == MapState::VIEWABLE)
    }

    /// Gives an X window the keyboard, and restores it if it is minimised.
    pub fn activate(&self, window: u32) {
        let verb = if self.manager == Manager::None { "windowfocus" } else { "windowactivate" };
        until("the window has the keyboard", || {
            self.try_xdotool(&format!("{verb} {window}"));
            let focus = self.connection.get_input_focus().unwrap().reply().unwrap().focus;
            focus == window && self.shows(window)
        });
    }

    /// Sets the scale of X windows, as a desktop's settings daemon does: through XSETTINGS.
    pub fn set_scale(&self, scale: u32) {
        let (x, root) = (&self.connection, self.root());
        let atom =
            |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        x.set_selection_owner(root, atom("_XSETTINGS_S0"), x11rb::CURRENT_TIME).unwrap();
        // Little-endian, serial 0, one setting: an integer with a name of 7 bytes, and serial 0.
        let header = b"\0\0\0\0\0\0\0\0\x01\0\0\0\0\0\x07\0Xft/DPI\0\0\0\0\0";
        let settings = [&header[..], &(96 * 1024 * scale).to_le_bytes()].concat();
        let name = atom("_XSETTINGS_SETTINGS");
        x.change_property8(PropMode::REPLACE, root, name, name, &settings)
            .unwrap()
            .check()
            .unwrap();
    }

    /// Switches the monitor to a new mode of the same size, with this refresh rate.
    pub fn set_refresh_rate(&self, hertz: u32) {
        let (x, root, name) = (&self.connection, self.root(), format!("{hertz} Hz"));
        let (width, height) = (Desktop::SCREEN.width as u16, Desktop::SCREEN.height as u16);
        let mode = ModeInfo {
            width,
            height,
            htotal: width,
            vtotal: height,
            dot_clock: u32::from(width) * u32::from(height) * hertz,
            name_len: name.len() as u16,
            ..ModeInfo::default()
        };
        let mode = x.randr_create_mode(root, mode, name.as_bytes()).unwrap().reply().unwrap().mode;
        let screen = x.randr_get_screen_resources_current(root).unwrap().reply().unwrap();
        let (crtc, output, now) = (screen.crtcs[0], screen.outputs[0], x11rb::CURRENT_TIME);
        x.randr_add_output_mode(output, mode).unwrap().check().unwrap();
        let set =
            x.randr_set_crtc_config(crtc, now, now, 0, 0, mode, Rotation::ROTATE0, &screen.outputs);
        assert_eq!(set.unwrap().reply().unwrap().status, SetConfig::SUCCESS);
    }

    /// Whether the mouse cursor can be seen.
    pub fn shows_cursor(&self) -> bool {
        self.connection.xfixes_query_version(4, 0).unwrap().reply().unwrap();
        let cursor = self.connection.xfixes_get_cursor_image().unwrap().reply().unwrap();
        cursor.cursor_image.iter().any(|argb| argb >> 24 != 0)
    }

    /// Ends the X server or compositor that programs are connected to.
    pub fn shut_down(&mut self) {
        let process = match (self.manager, &mut self.manager_process) {
            (Manager::Weston, Some(weston)) => weston,
            _ => &mut self.server,
        };
        process.signal("TERM");
        process.wait();
    }

    fn root(&self) -> u32 {
        self.connection.setup().roots[0].root
    }
}

/// A command that cannot reach the desktop of whoever runs the tests.
pub(crate) fn without_display(program: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program.as_ref());
    for name in [
        "DISPLAY",
        "WAYLAND_DISPLAY",
        "WAYLAND_SOCKET",
        "XMODIFIERS",
        "PULSE_SERVER",
        "PULSE_RUNTIME_PATH",
        "RUST_LOG",
    ] {
        command.env_remove(name);
    }
    command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:").env_remove("WINIT_X11_SCALE_FACTOR");
    command
}
