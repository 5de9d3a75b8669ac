//! The game that `docs/tutorial-level.md` builds: a level from Tiled, an animated hero, a camera, a
//! sound and a save. The arrow keys run, and Space jumps.

use evenstep::anim::{Clip, ClipPlayer, Shake, Spring};
use evenstep::audio::Sound;
use evenstep::level::{Cell, Level, include_files};
use evenstep::physics::{Body, BodyId, Shape, World};
use evenstep::prelude::*;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const HERO_SIZE: Vec2 = vec2(6.0, 8.0);
const STAND: Clip = Clip::still(0);
const RUN: Clip = Clip::new(1..5, Duration::from_millis(110));
const JUMP: Clip = Clip::still(5);

#[derive(Clone)]
struct Meadow {
    level: Level,
    world: World,
    hero: BodyId,
    coins: Vec<(Rect, Cell)>,
    sheet: Image,
    pose: ClipPlayer,
    faces_left: bool,
    follow: Spring<Vec2>,
    shake: Shake,
    view: Interpolated<Vec2>,
    chime: Sound,
    purse: u32,
}

impl Meadow {
    fn new(setup: &Setup) -> Result<Self> {
        let files = include_files!("assets", ["meadow.tmx", "tiles.tsx", "tiles.png", "hills.png"]);
        let level = Level::from_bytes("meadow.tmx", files)?;
        let start = level.object("start")?.position;
        let coins = level.objects_of("coin").filter_map(|coin| Some((coin.rect(), coin.cell()?)));

        let mut world = World::builder().gravity(vec2(0.0, 500.0)).build()?;
        world.add(level.body("ground")?)?;
        let hero = Body::character(Shape::rect(HERO_SIZE.x, HERO_SIZE.y)).with_position(start);
        Ok(Self {
            hero: world.add(hero)?,
            coins: coins.collect(),
            level,
            world,
            sheet: Image::decode_png(include_bytes!("assets/hero.png"))?,
            pose: ClipPlayer::new(STAND),
            faces_left: false,
            follow: Spring::new(start, Duration::from_millis(250)),
            shake: Shake::new(3.0, Duration::from_millis(400)),
            view: Interpolated::new(start),
            chime: Sound::decode("coin.wav", include_bytes!("assets/coin.wav"))?,
            purse: match setup.load("purse") {
                Some(bytes) => String::from_utf8(bytes)?.parse()?,
                None => 0,
            },
        })
    }

    fn hero(&self) -> &Body {
        self.world.body(self.hero).expect("the hero is never removed")
    }

    fn run_and_jump(&mut self, tick: &Tick) -> Result {
        let run = tick.input().axis(Key::ArrowLeft, Key::ArrowRight);
        let jumps = self.hero().on_ground() && tick.input().pressed(Key::Space);
        let fall = if jumps { -170.0 } else { self.hero().velocity().y };
        self.world.set_velocity(self.hero, vec2(60.0 * run, fall))?;
        self.world.step(tick.dt())?;

        self.faces_left = if run == 0.0 { self.faces_left } else { run < 0.0 };
        let on_foot = if run == 0.0 { STAND } else { RUN };
        self.pose.play(if self.hero().on_ground() { on_foot } else { JUMP });
        self.pose.advance(tick.span());
        Ok(())
    }

    fn collect(&mut self, tick: &mut Tick) -> Result {
        let reach = Rect::from_center(self.hero().position(), HERO_SIZE);
        for _ in self.coins.extract_if(.., |(coin, _)| coin.overlaps(reach)) {
            self.purse = self.purse.saturating_add(1);
            self.shake.add_trauma(0.7);
            tick.audio().play(&self.chime);
            tick.control().store("purse", self.purse.to_string())?;
        }
        Ok(())
    }
}

impl Game for Meadow {
    fn tick(&mut self, tick: &mut Tick) {
        if let Err(error) = self.run_and_jump(tick).and_then(|()| self.collect(tick)) {
            tick.control().fail(error);
        }
        let view = self.follow.advance(self.hero().position(), tick.span());
        self.view.set(tick.number(), view + self.shake.advance(tick.span()));
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        let camera = Camera::new(self.view.at(frame.moment()), canvas.size());
        let camera = camera.confined_to(self.level.bounds());
        canvas.clear(self.level.background().unwrap_or(Color::BLACK));
        self.level.draw(canvas, "hills", camera, frame.time());
        self.level.draw(canvas, "ground", camera, frame.time());
        canvas.scoped(|canvas| {
            canvas.camera(camera);
            for &(coin, cell) in &self.coins {
                if let Some(sprite) = self.level.sprite(cell, frame.time()) {
                    canvas.image(sprite, coin.min());
                }
            }
            let hero = Sprite::new(&self.sheet).with_cell(Vec2::splat(8.0), self.pose.cell());
            let hero = hero.with_anchor(Vec2::splat(0.5)).with_flip_x(self.faces_left);
            canvas.image(hero, self.hero().position_at(frame.alpha()));
        });
        let style = TextStyle::new(7.0, Color::BLACK);
        canvas.full_resolution(|canvas| canvas.text(self.purse, vec2(3.0, 2.0), style));
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add((self.world.checksum(), self.purse));
    }
}

fn app() -> App {
    App::new("Meadow", 160, 90).with_fit(Fit::LowRes).with_standard_keys().with_rewind::<Meadow>()
}

fn main() -> ExitCode {
    app().main(Meadow::new)
}

#[test]
fn a_coin_chimes_and_is_added_to_the_save() -> Result {
    let mut run = app().test_with(Options::new().with_save("purse", "4"), Meadow::new)?;
    run.press(Key::ArrowRight).run_for(Duration::from_secs(2));
    assert_eq!(run.sounds()[0].sound.name(), "coin.wav");
    assert_eq!(run.stored("purse"), Some("5".as_bytes()));
    Ok(())
}
