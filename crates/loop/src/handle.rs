//! Control from other threads, and the loop's end of the channels.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};
use evenstep_time::{Rate, Speed};

use crate::error::convert;
use crate::subscriber::Subscriber;
use crate::{Command, Error, Event, PauseReason, State};

type Waker = Arc<dyn Fn() + Send + Sync>;

/// Controls a [`Loop`](crate::Loop) from any thread, and wakes it at once.
///
/// Commands apply in order, between ticks; those sent before the loop starts wait until it has.
/// One that the loop's state does not allow comes back as [`Event::Refused`]. Each method fails
/// with [`Error::Gone`] once the loop has been dropped.
///
/// ```
/// # use evenstep_loop::{Loop, State};
/// let mut game_loop = Loop::builder().build()?;
/// game_loop.start()?;
/// let handle = game_loop.handle();
/// std::thread::spawn(move || handle.pause()).join().unwrap()?;
/// game_loop.apply_commands(); // frames and waits do this too
/// assert_eq!(game_loop.state(), State::Paused);
/// # Ok::<(), evenstep_loop::Error>(())
/// ```
#[derive(Clone)]
pub struct Handle {
    commands: Sender<Command>,
    shared: Arc<Mutex<HandleState>>,
}

#[derive(Default)]
struct HandleState {
    /// The loop's end of the channel, until a loop takes it.
    unclaimed: Option<Receiver<Command>>,
    subscribers: Vec<Subscriber>,
    waker: Option<Waker>,
    state: State,
    gone: bool,
}

impl Handle {
    /// How many unread changes of state a subscription holds, and how many other events beside them.
    ///
    /// Beyond that, changes coalesce: the latest state, speed, time scale, tick rate, frame cap and
    /// overload arrive once there is room. A stop always arrives. Further hitches, refusals and
    /// dropped time are lost until the subscription is read.
    pub const EVENT_CAPACITY: usize = 256;

    /// A handle for a loop that is yet to be built, by
    /// [`build_with`](crate::LoopBuilder::build_with).
    pub fn new() -> Self {
        let (commands, inbox) = crossbeam_channel::unbounded();
        let shared = HandleState { unclaimed: Some(inbox), ..HandleState::default() };
        Self { commands, shared: Arc::new(Mutex::new(shared)) }
    }

    /// Pauses the loop for the user.
    pub fn pause(&self) -> Result<(), Error> {
        self.send(Command::Pause(PauseReason::User))
    }

    /// Ends the user's pause.
    pub fn resume(&self) -> Result<(), Error> {
        self.send(Command::Resume(PauseReason::User))
    }

    /// Runs one tick of a paused loop.
    pub fn step(&self) -> Result<(), Error> {
        self.send(Command::Step)
    }

    /// Stops the loop.
    pub fn stop(&self) -> Result<(), Error> {
        self.send(Command::Stop)
    }

    /// Sets the speed. An invalid one is refused at once, by this call.
    pub fn set_speed(
        &self,
        speed: impl TryInto<Speed, Error: Into<evenstep_time::Error>>,
    ) -> Result<(), Error> {
        self.send(Command::SetSpeed(convert("speed", speed)?))
    }

    /// Sets the tick rate. An invalid one is refused at once, by this call.
    pub fn set_tick_rate(
        &self,
        rate: impl TryInto<Rate, Error: Into<evenstep_time::Error>>,
    ) -> Result<(), Error> {
        self.send(Command::SetTickRate(convert("tick rate", rate)?))
    }

    /// Caps the frames a second. An invalid rate is refused at once, by this call.
    pub fn set_frame_cap(
        &self,
        rate: impl TryInto<Rate, Error: Into<evenstep_time::Error>>,
    ) -> Result<(), Error> {
        self.send(Command::SetFrameCap(Some(convert("frame cap", rate)?)))
    }

    /// Lets frames begin as soon as they can.
    pub fn lift_frame_cap(&self) -> Result<(), Error> {
        self.send(Command::SetFrameCap(None))
    }

    /// The loop's state, as of the last command that it applied. Stopped, if it is gone.
    pub fn state(&self) -> State {
        self.shared().state
    }

    /// A channel of the loop's events from now on. It disconnects when the loop is dropped.
    ///
    /// The loop never waits for a subscriber: see [`EVENT_CAPACITY`](Self::EVENT_CAPACITY).
    pub fn subscribe(&self) -> Receiver<Event> {
        let (subscriber, events) = Subscriber::new();
        let mut shared = self.shared();
        if !shared.gone {
            shared.subscribers.push(subscriber);
        }
        events
    }

    fn send(&self, command: Command) -> Result<(), Error> {
        self.commands.send(command).map_err(|_| Error::Gone)?;
        // Called outside the lock, because a waker may well use this handle.
        let waker = self.shared().waker.clone();
        if let Some(wake) = waker {
            wake();
        }
        Ok(())
    }

    fn shared(&self) -> MutexGuard<'_, HandleState> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for Handle {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Handle").field("state", &self.state()).finish_non_exhaustive()
    }
}

/// The loop's end of the channels: it receives commands and publishes events.
#[derive(Debug)]
pub(crate) struct Endpoint {
    pub(crate) handle: Handle,
    pub(crate) inbox: Receiver<Command>,
    /// Whether any subscriber has events that wait for room.
    has_backlog: AtomicBool,
}

impl Endpoint {
    pub(crate) fn claim(handle: &Handle) -> Result<Self, Error> {
        let inbox = handle.shared().unclaimed.take().ok_or(Error::HandleTaken)?;
        Ok(Self { handle: handle.clone(), inbox, has_backlog: AtomicBool::new(false) })
    }

    /// An endpoint that no handle is connected to yet, for a loop in this state.
    pub(crate) fn detached(state: State) -> Self {
        let endpoint = Self::claim(&Handle::new()).expect("a new handle is unclaimed");
        endpoint.handle.shared().state = state;
        endpoint
    }

    pub(crate) fn set_waker(&self, waker: Waker) {
        let _old = self.handle.shared().waker.replace(waker);
    }

    pub(crate) fn publish(&self, event: Event) {
        event.log();
        let mut shared = self.handle.shared();
        if let Event::StateChanged { to, .. } = event {
            shared.state = to;
        }
        self.update_subscribers(&mut shared, |subscriber| subscriber.offer(event));
    }

    /// Sends the events that were waiting, to subscribers that have made room.
    pub(crate) fn flush(&self) {
        if self.has_backlog.load(Relaxed) {
            self.update_subscribers(&mut self.handle.shared(), Subscriber::flush);
        }
    }

    fn update_subscribers(&self, shared: &mut HandleState, update: impl Fn(&mut Subscriber)) {
        shared.subscribers.iter_mut().for_each(update);
        shared.subscribers.retain(|subscriber| !subscriber.is_gone());
        self.has_backlog.store(shared.subscribers.iter().any(Subscriber::is_waiting), Relaxed);
    }

    /// Blocks until a command comes, for at most `timeout`.
    pub(crate) fn receive(&self, timeout: Duration) -> Option<Command> {
        // `recv_timeout` yields before it sleeps, which on a busy machine gives away a whole time
        // slice. A selection over two channels goes straight to sleep. Both have one type, so that
        // the channel's code is compiled once.
        crossbeam_channel::select_biased! {
            recv(self.inbox) -> command => command.ok(),
            recv(crossbeam_channel::never::<Command>()) -> _ => None,
            default(timeout) => None,
        }
    }
}

impl Drop for Endpoint {
    fn drop(&mut self) {
        let gone = HandleState { state: State::Stopped, gone: true, ..HandleState::default() };
        let mut old = std::mem::replace(&mut *self.handle.shared(), gone);
        old.subscribers.iter_mut().for_each(Subscriber::flush_all);
    }
}
