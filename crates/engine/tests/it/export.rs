//! Frames as PNGs and video.

use std::fs;
use std::path::Path;

use evenstep::prelude::*;
use tempfile::TempDir;

use crate::probe::*;

fn frames(folder: &Path) -> Vec<Vec<u8>> {
    let paths = (0..).map(|number| folder.join(format!("{number:06}.png")));
    paths.map_while(|path| Image::load_png(path).ok()).map(|image| image.to_rgba()).collect()
}

/// The length of the probe's bar in each frame, to a fraction of a pixel.
fn bars(folder: &Path) -> Vec<f32> {
    let bar =
        |rgba: Vec<u8>| rgba.chunks(4).take(128).map(|pixel| f32::from(pixel[1]) / 255.0).sum();
    frames(folder).into_iter().map(bar).collect()
}

#[test]
fn every_frame_is_written_and_the_last_is_the_screenshot() {
    let folder = TempDir::new().unwrap();
    let (out, shot) = (folder.path().join("new/frames"), folder.path().join("shot.png"));
    run(scripted("0t down ArrowRight").with_frames(12).with_export(&out).with_screenshot(&shot));
    let frames = frames(&out);
    assert_eq!(frames.len(), 12);
    assert_eq!(frames[11], Image::load_png(shot).unwrap().to_rgba());
    assert_ne!(frames[10], frames[11]);
}

#[test]
fn a_video_has_the_exact_rate_and_whole_frames() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("out.Y4M");
    run(headless().with_fps((60_000, 1001)).with_frames(3).with_export(&path));
    let header = b"YUV4MPEG2 W128 H16 F60000:1001 Ip A1:1 C444 XCOLORRANGE=LIMITED\n";
    let video = fs::read(path).unwrap();
    assert!(video.starts_with(header));
    assert_eq!(video.len(), header.len() + 3 * (6 + 128 * 16 * 3));
}

#[test]
fn a_video_has_its_colours_in_the_matrix_that_players_assume_for_its_size() {
    struct Plain([u8; 3]);
    impl Game for Plain {
        fn tick(&mut self, _: &mut Tick) {}

        fn draw(&self, canvas: &mut Canvas, _: &Frame) {
            canvas.clear(Color::rgb(self.0[0], self.0[1], self.0[2]));
        }
    }
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("out.y4m");
    // The weights of red and blue in luma.
    let (bt601, bt709) = ((0.299, 0.114), (0.2126, 0.0722));
    for (width, height, (kr, kb)) in
        [(1279, 2, bt601), (2, 576, bt601), (1280, 2, bt709), (2, 577, bt709)]
    {
        for color in [[0, 192, 0], [255, 0, 0], [0, 0, 255], [90, 90, 90], [230, 140, 30]] {
            let options = headless().with_frames(1).with_export(&path);
            App::new("Plain", width, height).run_with(options, |_| Plain(color)).unwrap();
            let (video, plane) = (fs::read(&path).unwrap(), (width * height) as usize);
            let [y, cb, cr] =
                [3, 2, 1].map(|planes| f64::from(video[video.len() - planes * plane]));
            let luma = (y - 16.0) / 219.0;
            let red = luma + (cr - 128.0) / 112.0 * (1.0 - kr);
            let blue = luma + (cb - 128.0) / 112.0 * (1.0 - kb);
            let green = (luma - kr * red - kb * blue) / (1.0 - kr - kb);
            for (shown, drawn) in [red, green, blue].into_iter().zip(color) {
                let error = shown * 255.0 - f64::from(drawn);
                assert!(error.abs() < 2.0, "{color:?} at {width}x{height} is off by {error}");
            }
        }
    }
}

#[test]
fn a_choppy_recording_exports_as_smooth_motion() {
    for variable in [false, true] {
        let folder = TempDir::new().unwrap();
        let (path, out) = (folder.path().join("run.rec"), folder.path().join("frames"));
        let app = if variable { app().with_variable_step() } else { app() };
        let options = scripted("0t down ArrowRight").with_fps(12).with_seconds(secs(1));
        let recorded = app.run_with(options.with_record(&path), Probe::new).unwrap();
        let exported = run(Options::new().with_replay(&path).with_fps(100).with_export(&out));
        assert_eq!((exported.checksum, exported.ticks), (recorded.checksum, recorded.ticks));
        let bars = bars(&out);
        assert_eq!(bars.len(), 100);
        for pair in bars[2..].windows(2) {
            assert!((pair[1] - pair[0] - 0.6).abs() < 0.02, "variable {variable}: {bars:?}");
        }
    }
}

#[test]
fn a_replay_exported_at_its_own_rate_has_the_live_frames() {
    let folder = TempDir::new().unwrap();
    let [path, live, again] = ["run.rec", "live", "again"].map(|name| folder.path().join(name));
    let options = scripted("0t down ArrowRight\n100ms tap P\n150ms click 1 1\n200ms tap P");
    run(options.with_fps(90).with_frames(30).with_record(&path).with_export(&live));
    run(Options::new().with_replay(&path).with_fps(90).with_export(&again));
    assert!(frames(&live).len() == 30 && frames(&live) == frames(&again));
}

#[test]
fn a_format_that_is_not_written_is_refused() {
    let error = try_run(headless().with_export("clip.mp4")).unwrap_err();
    assert!(error.to_string().contains("ffmpeg can convert"), "{error}");
}

#[test]
fn a_panic_loses_no_frame() {
    let folder = TempDir::new().unwrap();
    let out = folder.path().join("frames");
    let options = headless().with_export(&out).with_report(out.join("report.json"));
    let doomed = |setup: &Setup| Probe { panics_at: Some(30), ..Probe::new(setup) };
    assert!(std::panic::catch_unwind(|| app().run_with(options, doomed)).is_err());
    assert_eq!(frames(&out).len(), 30);
}

#[test]
fn a_report_agrees_with_itself_when_an_export_ends_inside_a_recorded_frame() {
    let folder = TempDir::new().unwrap();
    let (path, out) = (folder.path().join("run.rec"), folder.path().join("out.y4m"));
    run(headless().with_fps(10).with_record(&path));
    let report = run(Options::new().with_replay(&path).with_export(out).with_ticks(33));
    assert_eq!((report.ticks, report.ledger.simulated), (33, ms(550)));
    assert_eq!(report.steps_per_frame, [(3, 1), (6, 5)].into());
}

#[test]
fn screenshots_are_as_opaque_as_a_window() {
    struct Glass;
    impl Game for Glass {
        fn tick(&mut self, _: &mut Tick) {}

        fn draw(&self, canvas: &mut Canvas, _: &Frame) {
            canvas.clear(Color::rgba(200, 0, 0, 51));
        }
    }
    let mut run = App::new("Glass", 4, 4).test(|_| Glass).unwrap();
    for picture in [run.screenshot(), run.screenshot_at(8, 8).unwrap()] {
        assert_eq!(picture.pixel(1, 1), Some(Color::rgb(40, 0, 0)));
    }
}
