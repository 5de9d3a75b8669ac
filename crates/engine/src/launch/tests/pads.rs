//! Real pads on a display: their numbers, the focus, and rumble.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use evenstep_input::{Input, PadButton, Side};
use glam::Vec2;

use super::fake_host::{FakeHost, app};
use crate::game::{Game, Rumble, Tick};
use crate::host::display::Vsync;
use crate::host::display::pads::{PadState, PadSystem, Pads};
use crate::launch::{Options, boxed};

/// A pad's ID, and its state unless it is unplugged.
type Told = (usize, Option<PadState>);

#[derive(Clone, Default)]
struct FakePads {
    states: Rc<RefCell<Vec<Told>>>,
    rumbled: Rc<RefCell<Vec<usize>>>,
}

impl PadSystem for FakePads {
    fn poll(&mut self, tell: &mut dyn FnMut(usize, Option<PadState>)) {
        self.states.take().into_iter().for_each(|(id, state)| tell(id, state));
    }

    fn rumble(&mut self, id: usize, _: Rumble) {
        self.rumbled.borrow_mut().push(id);
    }
}

/// Shares its last tick's input, and rumbles each pad whose South is pressed.
struct Watcher(Rc<RefCell<Input>>);

impl Game for Watcher {
    fn tick(&mut self, tick: &mut Tick) {
        self.0.replace(tick.input().clone());
        for pad in tick.input().pads().filter(|pad| pad.pressed(PadButton::South)) {
            tick.control().rumble(pad.number(), 1.0, 1.0, Duration::from_secs(1));
        }
    }
}

struct Rig {
    host: FakeHost,
    pads: FakePads,
    seen: Rc<RefCell<Input>>,
}

impl Rig {
    fn new() -> Self {
        let (pads, seen) = (FakePads::default(), Rc::<RefCell<Input>>::default());
        let game = Watcher(seen.clone());
        let mut host = FakeHost::open(Vsync::Callback, 60, app(), Options::new(), boxed(|_| game));
        host.display = host.display.with_pads(Some(Pads::new(pads.clone(), &mut host.driver)));
        host.frame();
        Self { host, pads, seen }
    }

    /// What the next tick sees after these states.
    fn after(&mut self, states: &[Told]) -> Input {
        self.pads.states.replace(states.to_vec());
        let ticks = self.host.report().ticks;
        while self.host.report().ticks == ticks {
            self.host.frame();
        }
        self.seen.borrow().clone()
    }
}

fn numbers(input: &Input) -> Vec<u8> {
    input.pads().map(|pad| pad.number()).collect()
}

#[test]
fn pads_take_the_lowest_free_number_and_keep_it() {
    let (mut rig, idle) = (Rig::new(), Some(PadState::default()));
    let mut south = PadState::default();
    south.buttons[0] = 1.0;
    assert_eq!(numbers(&rig.after(&[(40, idle), (7, idle), (9, None)])), [0, 1]);

    let input = rig.after(&[(40, None), (7, Some(south)), (7, idle)]);
    assert!(numbers(&input) == [1] && input.pad(1).pressed(PadButton::South));
    rig.after(&[(3, Some(south))]);
    assert_eq!(*rig.pads.rumbled.borrow(), [7, 3]);
    let crowd: Vec<_> = (100..120).map(|id| (id, idle)).collect();
    assert_eq!(numbers(&rig.after(&crowd)).len(), Input::MAX_PADS);
}

#[test]
fn a_pad_counts_only_while_the_window_has_the_focus() {
    let mut rig = Rig::new();
    let tilted =
        |tilt| [(0, Some(PadState { sticks: [tilt, Vec2::X * 0.1], ..PadState::default() }))];
    let sticks = |input: Input| [Side::Left, Side::Right].map(|side| input.pad(0).stick(side));
    assert_eq!(sticks(rig.after(&tilted(Vec2::X))), [Vec2::X, Vec2::ZERO]);
    rig.host.set_focused(false);
    assert_eq!(sticks(rig.after(&tilted(Vec2::Y))), [Vec2::ZERO; 2]);
    rig.host.set_focused(true);
    assert_eq!(sticks(rig.after(&[]))[0], Vec2::Y);
    rig.host.set_focused(false);
    rig.host.set_focused(true);
    assert_eq!(sticks(rig.after(&[]))[0], Vec2::Y);
}
