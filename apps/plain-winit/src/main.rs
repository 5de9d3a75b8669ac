//! A plain winit program, driven by `evenstep-time` and `evenstep-loop` alone.
//!
//! A square is simulated at only 10 Hz, and drawn twice: above as the last tick left it, and below
//! blended by alpha. P pauses, S steps while paused, Up and Down change the speed, Escape quits.
//! It logs its timing once a second, or what `RUST_LOG` asks for, and prints a summary at the end.

use std::error::Error;
use std::num::NonZeroU32;
use std::process::ExitCode;
use std::rc::Rc;

use evenstep_loop::{Loop, PauseReason, Phase, State, Timer, Tracer};
use evenstep_time::{Clock, FrameStats, RealClock};
use softbuffer::{Context, Surface};
use tracing_subscriber::EnvFilter;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Window, WindowId};

type AppResult = Result<(), Box<dyn Error>>;

/// The square's laps of the window, there and back, in a second.
const LAPS_PER_SECOND: f64 = 0.25;

struct SquareApp {
    clock: RealClock,
    game_loop: Loop,
    tracer: Tracer,
    stats: FrameStats,
    title_timer: Timer,
    /// The laps done before the last tick, and after it.
    previous_laps: f64,
    laps: f64,
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
    result: AppResult,
}

impl SquareApp {
    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> AppResult {
        let attributes = Window::default_attributes().with_inner_size(LogicalSize::new(640, 200));
        let window = Rc::new(event_loop.create_window(attributes.with_title("plain-winit"))?);
        self.surface = Some(Surface::new(&Context::new(window.clone())?, window)?);
        Ok(self.game_loop.start()?)
    }

    /// Sleeps in winit, where input can wake it, and leaves only the end of the wait to the limiter.
    fn pace(&mut self, event_loop: &ActiveEventLoop) {
        self.game_loop.apply_commands();
        let handover = self.game_loop.limiter().handover().unwrap_or_default();
        self.tracer.begin_wait(self.clock.now(), self.game_loop.limiter().deadline());
        if self.game_loop.state() == State::Stopped {
            event_loop.exit();
        } else if self.game_loop.is_paused_for(PauseReason::Hidden) {
            self.tracer.leave_frame(self.clock.now(), None);
            event_loop.set_control_flow(ControlFlow::Wait);
        } else if self.clock.now() < handover {
            event_loop.set_control_flow(ControlFlow::WaitUntil(self.clock.origin() + handover));
        } else {
            if let Some(wake) = self.game_loop.wait(&self.clock) {
                self.game_loop.begin_frame(wake);
                self.tracer.begin_frame(&self.game_loop, wake.now());
                self.simulate();
                self.surface.iter().for_each(|surface| surface.window().request_redraw());
            }
            event_loop.set_control_flow(ControlFlow::Poll);
        }
    }

    fn simulate(&mut self) {
        while let Some(step) = self.game_loop.next_tick(self.clock.now()) {
            let _tick = self.tracer.tick(step, &self.clock);
            self.previous_laps = self.laps;
            self.laps += LAPS_PER_SECOND * step.duration().as_secs_f64();
        }
        let frame = self.game_loop.end_frame();
        let _update = self.tracer.phase(Phase::Update, &self.clock);
        self.stats.record(frame.length);
        if self.title_timer.advance(frame.real_duration) > 0
            && let (Some(surface), Some(fps)) = (&self.surface, self.stats.fps())
        {
            let title = format!("plain-winit: {}, {}x, {fps:.1} FPS", frame.state, frame.speed);
            surface.window().set_title(&title);
        }
    }

    fn draw(&mut self) -> AppResult {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let size = surface.window().inner_size();
        let (Some(width), Some(height)) =
            (NonZeroU32::new(size.width), NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        let drawing = self.tracer.phase(Phase::Draw, &self.clock);
        surface.resize(width, height)?;
        let mut pixels = surface.buffer_mut()?;
        pixels.fill(0x0a_0a_1a);

        let (before, after) = (self.previous_laps, self.laps);
        let blended = before + (after - before) * f64::from(self.game_loop.moment().alpha());
        let (width, side) = (size.width as usize, size.width.min(size.height) as usize / 5);
        for (laps, top, color) in [(after, side, 0xe9_45_60), (blended, 3 * side, 0x16_c7_9a)] {
            let fraction = 1.0 - (2.0 * laps.fract() - 1.0).abs();
            let left = (fraction * (width - side) as f64) as usize;
            for row in pixels.chunks_exact_mut(width).skip(top).take(side) {
                row[left..left + side].fill(color);
            }
        }
        drop(drawing);
        let _present = self.tracer.phase(Phase::Present, &self.clock);
        Ok(pixels.present()?)
    }

    fn handle(&mut self, event: WindowEvent) -> AppResult {
        let game_loop = &mut self.game_loop;
        match event {
            _ if !game_loop.state().is_active() => {}
            WindowEvent::CloseRequested => game_loop.stop()?,
            WindowEvent::RedrawRequested => self.draw()?,
            WindowEvent::Occluded(now) if now == game_loop.is_paused_for(PauseReason::Hidden) => {}
            WindowEvent::Occluded(true) => game_loop.pause_for(PauseReason::Hidden)?,
            WindowEvent::Occluded(false) => {
                game_loop.skip_to(self.clock.now());
                game_loop.resume_from(PauseReason::Hidden)?;
            }
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat: false, .. },
                ..
            } if state.is_pressed() => match key {
                KeyCode::KeyP if game_loop.is_paused_for(PauseReason::User) => {
                    game_loop.resume()?
                }
                KeyCode::KeyP => game_loop.pause()?,
                KeyCode::KeyS if game_loop.state() == State::Paused => game_loop.step()?,
                KeyCode::ArrowUp => game_loop.set_speed(game_loop.speed().doubled())?,
                KeyCode::ArrowDown => game_loop.set_speed(game_loop.speed().halved())?,
                KeyCode::Escape => game_loop.stop()?,
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }

    /// winit's callbacks cannot fail, so an error is kept for `run` to return.
    fn exit_on_error(&mut self, event_loop: &ActiveEventLoop, result: AppResult) {
        if result.is_err() {
            self.result = result;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for SquareApp {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.surface.is_none() {
            let result = self.open_window(event_loop);
            self.exit_on_error(event_loop, result);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let result = self.handle(event);
        self.exit_on_error(event_loop, result);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.pace(event_loop);
    }
}

fn run() -> AppResult {
    let filter = EnvFilter::try_from_default_env().or("evenstep=info".parse())?;
    tracing_subscriber::fmt().with_env_filter(filter).init();
    let event_loop = EventLoop::new()?;
    let mut game_loop = Loop::builder().tick_rate(10).frame_cap(60).build()?;
    // With this, `game_loop.handle()` wakes the window from any thread.
    let proxy = event_loop.create_proxy();
    game_loop.set_waker(move || _ = proxy.send_event(()));

    let mut app = SquareApp {
        clock: RealClock::new(),
        game_loop,
        tracer: Tracer::new(),
        stats: FrameStats::new(),
        title_timer: Timer::at_rate(4)?,
        previous_laps: 0.0,
        laps: 0.0,
        surface: None,
        result: Ok(()),
    };
    event_loop.run_app(&mut app)?;
    app.tracer.finish(app.clock.now());
    println!("{}", app.tracer.summary());
    app.result
}

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}
