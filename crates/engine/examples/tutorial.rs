//! The game that `docs/tutorial.md` builds: steer a basket with the arrows, and catch the stars.

use evenstep::prelude::*;
use evenstep::render::Error;

const BASKET_Y: f32 = 160.0;
const BASKET_SPEED: f32 = 180.0;
const FALL_SPEED: f32 = 90.0;
const STAR: &str = "\
...#...
..###..
#######
.#####.
..###..
.##.##.
.#...#.";

struct Catch {
    basket: Interpolated<f32>,
    star: Interpolated<Vec2>,
    picture: Image,
    score: u32,
    rng: Rng,
}

impl Catch {
    fn new(setup: &Setup) -> Result<Self, Error> {
        let gold = Color::hex(0xf0a500);
        let ink = |letter| if letter == '#' { gold } else { Color::TRANSPARENT };
        Ok(Self {
            basket: Interpolated::new(160.0),
            star: Interpolated::new(vec2(160.0, 0.0)),
            picture: Image::from_text(STAR, ink)?,
            score: 0,
            rng: setup.rng(),
        })
    }
}

impl Game for Catch {
    fn tick(&mut self, tick: &mut Tick) {
        let steer = tick.input().axis(Key::ArrowLeft, Key::ArrowRight);
        let basket = (self.basket.get() + steer * BASKET_SPEED * tick.dt()).clamp(20.0, 300.0);
        self.basket.set(tick.number(), basket);

        let star = self.star.get() + Vec2::Y * FALL_SPEED * tick.dt();
        self.star.set(tick.number(), star);
        if star.y >= BASKET_Y {
            let caught = (star.x - basket).abs() < 24.0;
            self.score = if caught { self.score + 1 } else { 0 };
            self.star.teleport(vec2(self.rng.range(20.0..300.0), -10.0));
        }
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.clear(Color::hex(0x0a0a1a));
        let star = Sprite::new(&self.picture)
            .with_anchor(Vec2::splat(0.5))
            .with_scale(Vec2::splat(2.0))
            .with_rotation(frame.time().as_secs_f32());
        canvas.image(star, self.star.at(frame.moment()));

        let basket = vec2(self.basket.at(frame.moment()), BASKET_Y);
        canvas.rounded_rect(Rect::from_center(basket, vec2(40.0, 10.0)), 4.0, Color::WHITE);

        let style = TextStyle::new(12.0, Color::WHITE);
        canvas.text(format_args!("Score: {}", self.score), vec2(8.0, 6.0), style);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add((self.basket.get(), self.star.get(), self.score, &self.rng));
    }

    fn report(&self, fields: &mut Fields) {
        fields.set("score", self.score);
    }
}

fn app() -> App {
    App::new("Catch", 320, 180).with_fit(Fit::PixelArt).with_standard_keys()
}

fn main() -> ExitCode {
    app().main(Catch::new)
}

#[test]
fn a_star_scores_only_if_the_basket_is_under_it() -> Result<(), evenstep::Error> {
    let mut still = app().test(Catch::new)?;
    still.run_for(Duration::from_secs(2));
    assert_eq!(still.game().score, 1);

    let mut away = app().test(Catch::new)?;
    away.press(Key::ArrowLeft).run_for(Duration::from_secs(2));
    assert_eq!((away.game().basket.get(), away.game().score), (20.0, 0));
    Ok(())
}

#[test]
fn a_recording_plays_back_the_same() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("catch.rec");
    let mut run = app().test_with(Options::new().with_record(&file), Catch::new)?;
    run.press(Key::ArrowRight).run_ticks(20).release(Key::ArrowRight).run_ticks(300);
    let played = run.finish()?;

    let replay = Options::new().with_headless().with_replay(&file);
    assert_eq!(app().run_with(replay, Catch::new)?.checksum, played.checksum);
    Ok(())
}
