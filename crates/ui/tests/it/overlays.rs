use std::time::Duration;

use evenstep_loop::{DisplayStats, FrameStats, Ledger, Pacing, Phase, Profiler};
use evenstep_render::{Canvas, Color, Fit, Image, Rect, Viewport, vec2};
use evenstep_ui::{FrameGraph, PauseOverlay, PerformancePanel, Theme};

const TICK_COLOR: Color = Color::hex(0x009e73);
const PRESENT_COLOR: Color = Color::hex(0xe69f00);

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn canvas(logical: (u32, u32), physical: (u32, u32)) -> Canvas {
    let viewport = Viewport::new(logical.0, logical.1).unwrap();
    let mut canvas = Canvas::from(viewport.with_physical_size(physical.0, physical.1).unwrap());
    canvas.clear(Color::hex(0x808080));
    canvas
}

/// Frames of 16 ms with 4 ms of ticks. In one of the last, this phase takes 200 ms more.
struct ProfiledRun {
    stats: FrameStats,
    profiler: Profiler,
    ledger: Ledger,
}

impl ProfiledRun {
    fn with_slow(slow: Phase) -> Self {
        let (mut stats, mut profiler, mut now) = (FrameStats::new(), Profiler::new(), ms(0));
        profiler.set_budget(ms(16));
        for number in 0..150 {
            let began = now;
            profiler.begin_frame(number, now);
            for (phase, time) in [(Phase::Tick, 4), (Phase::Raster, 3), (Phase::Present, 1)] {
                profiler.begin_phase(phase, now);
                now += ms(if number == 140 && phase == slow { time + 200 } else { time });
            }
            profiler.set_steps(1);
            profiler.begin_wait(now, Some(began + ms(16)));
            now = now.max(began + ms(16));
            stats.record(now - began);
        }
        let mut ledger = Ledger::default();
        ledger.dropped = ms(116);
        Self { stats, profiler, ledger }
    }

    fn panel(&self) -> PerformancePanel<'_> {
        PerformancePanel::new(&self.stats, &self.profiler, &self.ledger)
    }

    fn picture(&self, mut canvas: Canvas) -> Image {
        self.panel().draw(&mut canvas);
        assert_eq!(canvas.skipped(), 0);
        canvas.to_image()
    }
}

fn rows_of(image: &Image, x: u32, color: Color) -> impl Iterator<Item = u32> {
    (0..image.height()).filter(move |&y| image.pixel(x, y).unwrap().to_rgba() == color.to_rgba())
}

fn tallest(image: &Image, color: Color) -> usize {
    (0..image.width()).map(|x| rows_of(image, x, color).count()).max().unwrap()
}

#[test]
fn the_slow_phase_fills_the_bar_of_a_hitch_even_at_160_by_144() {
    for size in [(160, 144), (800, 500)] {
        let slow_tick = ProfiledRun::with_slow(Phase::Tick).picture(canvas(size, size));
        let slow_present = ProfiledRun::with_slow(Phase::Present).picture(canvas(size, size));
        assert!(tallest(&slow_tick, TICK_COLOR) > 2 * tallest(&slow_present, TICK_COLOR));
        assert!(tallest(&slow_present, PRESENT_COLOR) > 2 * tallest(&slow_tick, PRESENT_COLOR));
    }
}

#[test]
fn the_panel_looks_the_same_whatever_the_games_size_and_transform() {
    let run = ProfiledRun::with_slow(Phase::Tick);
    let mut small = canvas((160, 144), (640, 576));
    small.translate(vec2(500.0, 500.0));
    small.fade(0.0);
    assert!(run.picture(small).to_rgba() == run.picture(canvas((640, 576), (640, 576))).to_rgba());
}

#[test]
fn the_panel_raises_an_alarm_for_a_missed_refresh_even_at_160_by_144() {
    let run = ProfiledRun::with_slow(Phase::Tick);
    let red_pixels = |missed_refreshes| {
        let (mut canvas, mut stats) = (canvas((160, 144), (160, 144)), DisplayStats::default());
        stats.missed_refreshes = missed_refreshes;
        run.panel().with_pacing(Pacing::Display, Some(stats)).draw(&mut canvas);
        let bytes = canvas.to_image().to_rgba();
        bytes.chunks(4).filter(|pixel| pixel[0] / 3 > pixel[1] / 2).count()
    };
    assert!(red_pixels(88) > red_pixels(0));
}

#[test]
fn no_frames_and_no_room_are_harmless() {
    let empty = ProfiledRun {
        stats: FrameStats::new(),
        profiler: Profiler::new(),
        ledger: Ledger::default(),
    };
    for size in [(0, 0), (1, 1), (30, 900), (160, 144)] {
        let mut canvas = canvas((160, 144), size);
        PauseOverlay::new().draw(&mut canvas);
        FrameGraph::new(Rect::new(0.0, 0.0, 0.0, 0.0)).draw(&mut canvas, empty.stats.history());
        FrameGraph::new(canvas.bounds()).draw(&mut canvas, [ms(0), Duration::MAX].into_iter());
        empty.picture(canvas);
    }
}

#[test]
fn the_panel_and_the_graph_allocate_nothing_once_warm() {
    let (run, mut canvas) = (ProfiledRun::with_slow(Phase::Tick), canvas((800, 500), (800, 500)));
    let mut frame = || {
        canvas.begin(canvas.viewport());
        run.panel().with_pacing(Pacing::Display, Some(DisplayStats::default())).draw(&mut canvas);
        FrameGraph::new(Rect::new(0.0, 0.0, 240.0, 60.0)).draw(&mut canvas, run.stats.history());
    };
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}

#[test]
fn the_graph_keeps_a_slow_rate_in_view_but_ignores_one_spike() {
    let height_of_line = |lengths: Vec<Duration>| {
        let mut canvas = canvas((300, 96), (300, 96));
        let graph = FrameGraph::new(canvas.bounds());
        graph
            .with_theme(Theme::new().with_accent(Color::WHITE))
            .draw(&mut canvas, lengths.into_iter());
        let image = canvas.to_image();
        96 - (0..96).max_by_key(|&y| image.pixel(200, y).unwrap().to_rgba()[2]).unwrap()
    };
    assert!(height_of_line(vec![ms(10); 300]).abs_diff(24) <= 1, "10 of 40 ms");
    assert!(height_of_line(vec![ms(60); 120]).abs_diff(72) <= 1, "60 of 80 ms");
    assert!(height_of_line([vec![ms(500)], vec![ms(10); 119]].concat()).abs_diff(24) <= 1);
}

#[test]
fn the_pause_overlay_dims_its_area_and_writes_in_the_middle() {
    let mut canvas = canvas((160, 144), (320, 288));
    PauseOverlay::new().with_area(Rect::new(0.0, 0.0, 160.0, 100.0)).draw(&mut canvas);
    let image = canvas.to_image();
    let red = |x, y| image.pixel(x, y).unwrap().to_rgba()[0];
    assert!(red(2, 199).abs_diff(0x40) <= 1 && red(2, 200) == 0x80);
    assert!((130..190).any(|x| red(x, 100) > 0xe0));
}

#[test]
fn overlays_stay_sharp_over_a_small_frame_buffer() {
    let run = ProfiledRun::with_slow(Phase::Tick);
    let [low_res, pixel_art] = [Fit::LowRes, Fit::PixelArt].map(|fit| {
        let mut canvas = Canvas::from(canvas((160, 120), (640, 480)).viewport().with_fit(fit));
        canvas.clear(TICK_COLOR);
        PauseOverlay::new().draw(&mut canvas);
        run.picture(canvas)
    });
    assert!(low_res == pixel_art);
}
