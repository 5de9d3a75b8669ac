//! The rules of everything that the map holds.

use std::rc::Rc;

use evenstep::anim::{Shake, Spring};
use evenstep::level::Object;
use evenstep::physics::{Body, BodyId, Shape, World};
use evenstep::prelude::*;
use evenstep::ui::Typewriter;

use crate::assets::{Assets, Sfx};
use crate::hero::{self, Hero};
use crate::save::Save;
use crate::{Result, VIEW, controls};

const LIFT_SIZE: Vec2 = vec2(32.0, 4.0);
const ENEMY_SIZE: Vec2 = vec2(11.0, 7.0);
/// An enemy comes back, since a bat may be the only way over a pit.
const STUN_TICKS: u32 = 150;
/// Where the camera looks, from the feet of a hero who faces right.
const LOOK_AHEAD: Vec2 = vec2(22.0, -16.0);
pub(crate) const BURST_TIME: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub(crate) struct Enemy {
    pub(crate) is_bat: bool,
    patrol: Tween<Vec2>,
    pub(crate) feet: Interpolated<Vec2>,
    pub(crate) faces_left: bool,
    pub(crate) stunned_for: u32,
}

/// Sparks or dust. Their paths follow from the time alone.
#[derive(Clone)]
pub(crate) struct Burst {
    pub(crate) center: Vec2,
    pub(crate) cause: Sfx,
    pub(crate) age: Interpolated<f32>,
}

#[derive(Clone)]
pub(crate) struct Cave {
    assets: Rc<Assets>,
    pub(crate) world: World,
    pub(crate) hero: Hero,
    pub(crate) lifts: Vec<(BodyId, Tween<Vec2>)>,
    pub(crate) enemies: Vec<Enemy>,
    pub(crate) bursts: Vec<Burst>,
    pub(crate) dialogue: Typewriter,
    owls_heard: u32,
    pub(crate) died_at: Option<u64>,
    /// For this many ticks the world stands still, which gives a blow its weight.
    pub(crate) hit_stop: u32,
    follow: Spring<Vec2>,
    shake: Shake,
    pub(crate) view: Interpolated<Vec2>,
}

impl Cave {
    pub(crate) fn new(assets: &Rc<Assets>, save: &Save) -> Result<Self> {
        let level = &assets.level;
        let room = level.objects_of("room").nth(save.room.into());
        let room = room.ok_or("the save `progress` names a room that the map lacks; remove it")?;
        let feet = room.linked("entrance")?.position;
        let mut world = World::builder().gravity(Vec2::Y * hero::GRAVITY).build()?;
        world.add(level.body("rock")?)?;

        let (mut lifts, mut enemies) = (Vec::new(), Vec::new());
        for lift in level.objects_of("lift") {
            let body = Body::kinematic(Shape::rect(LIFT_SIZE.x, LIFT_SIZE.y)).with_one_way(true);
            let center = lift.position + Vec2::Y * LIFT_SIZE.y / 2.0;
            lifts.push((world.add(body.with_position(center))?, patrol(lift)?));
        }
        for enemy in level.objects_of("slug").chain(level.objects_of("bat")) {
            let (is_bat, patrol, feet) =
                (enemy.class == "bat", patrol(enemy)?, enemy.position.into());
            enemies.push(Enemy { is_bat, patrol, feet, faces_left: false, stunned_for: 0 });
        }
        let view = Camera::new(feet + LOOK_AHEAD, VIEW).confined_to(room.rect()).center();
        Ok(Self {
            assets: assets.clone(),
            hero: Hero::new(&mut world, feet)?,
            world,
            lifts,
            enemies,
            bursts: Vec::new(),
            dialogue: Typewriter::default(),
            owls_heard: 0,
            died_at: None,
            hit_stop: 0,
            follow: Spring::new(view, Duration::from_millis(280)),
            shake: Shake::new(7.0, Duration::from_millis(550)),
            view: view.into(),
        })
    }

    pub(crate) fn feet(&self) -> Vec2 {
        self.hero.body(&self.world).position() + Vec2::Y * hero::SIZE.y / 2.0
    }

    /// Returns whether the hero has gone through the Gate.
    pub(crate) fn tick(&mut self, tick: &mut Tick, save: &mut Save) -> Result<bool> {
        let level = self.assets.level.clone();
        if self.hit_stop > 0 {
            self.hit_stop -= 1;
        } else {
            for burst in &mut self.bursts {
                burst.age.set(tick.number(), burst.age.get() + tick.dt());
            }
            self.bursts.retain(|burst| burst.age.get() < BURST_TIME.as_secs_f32());
            if self.died_at.is_none() {
                self.step(tick)?;
                self.meet_enemies(tick)?;
                self.meet_things(tick, save)?;
            }
        }

        let (feet, mut camera) = (self.feet(), Camera::new(self.follow.value(), VIEW));
        let mut rooms = (0..).zip(level.objects_of("room"));
        if let Some((index, room)) = rooms.find(|(_, room)| room.rect().contains(feet)) {
            save.room = index;
            let ahead = feet + LOOK_AHEAD * vec2(self.hero.facing, 1.0);
            camera = camera.with_center(ahead).confined_to(room.rect());
        }
        let view = self.follow.advance(camera.center(), tick.span());
        self.view.set(tick.number(), view + self.shake.advance(tick.span()));

        let has_all = (0..level.objects_of("shard").count()).all(|index| save.has_shard(index));
        let is_through = has_all && level.object("gate")?.rect().contains(feet - Vec2::Y);
        if is_through {
            tick.audio().play(self.assets.sound(Sfx::Gate));
        }
        Ok(is_through)
    }

    fn step(&mut self, tick: &mut Tick) -> Result {
        let is_listening = self.listen(tick);
        let input = if is_listening { &Input::default() } else { tick.input() };
        if let Some(sound) = self.hero.steer(&mut self.world, input, tick)? {
            self.effect(tick, sound, self.feet());
        }
        if is_listening {
            self.hero.ticks_since_jump = 1;
        }
        for (lift, patrol) in &mut self.lifts {
            let before = patrol.value();
            patrol.advance(tick.span());
            self.world.set_velocity(*lift, (patrol.value() - before) / tick.dt())?;
        }
        Ok(self.world.step_in(tick.number(), tick.dt())?)
    }

    /// Types out the dialogue, and returns whether there is one. A jump or a tap hurries it.
    fn listen(&mut self, tick: &mut Tick) -> bool {
        let (input, is_open) = (tick.input(), !self.dialogue.is_finished());
        if input.action(controls::JUMP).pressed() || input.pointer().pressed() {
            self.dialogue.hurry();
        } else if let Some(letter) =
            self.dialogue.type_letter().filter(|_| tick.number().is_multiple_of(5))
        {
            let pitch = 1.0 + (letter as u32 % 3) as f32 / 8.0;
            tick.audio().play(&self.assets.sound(Sfx::Talk).with_pitch(pitch));
        }
        is_open
    }

    fn meet_enemies(&mut self, tick: &mut Tick) -> Result {
        let body = self.hero.body(&self.world);
        let (hero, fall) = (Rect::from_center(body.position(), hero::SIZE), body.velocity().y);
        let mut hit = None;
        for enemy in &mut self.enemies {
            enemy.patrol.advance(tick.span());
            let feet = enemy.patrol.value();
            enemy.faces_left = feet.x < enemy.feet.get().x;
            enemy.feet.set(tick.number(), feet);
            enemy.stunned_for = enemy.stunned_for.saturating_sub(1);
            let rect = Rect::from_center(feet - Vec2::Y * ENEMY_SIZE.y / 2.0, ENEMY_SIZE);
            if enemy.stunned_for == 0 && rect.overlaps(hero) {
                let is_stomp =
                    fall > 0.0 && self.hero.ticks_in_air > 0 && hero.center().y < rect.top();
                enemy.stunned_for = if is_stomp { STUN_TICKS } else { 0 };
                hit = Some((is_stomp, rect.center()));
            }
        }
        match hit {
            Some((true, at)) => {
                self.effect(tick, Sfx::Stomp, at);
                self.hero.bounce(&mut self.world)?;
            }
            Some((false, _)) => self.die(tick),
            None => {}
        }
        Ok(())
    }

    fn meet_things(&mut self, tick: &mut Tick, save: &mut Save) -> Result {
        let (level, center) = (self.assets.level.clone(), self.hero.body(&self.world).position());
        for (index, shard) in level.objects_of("shard").enumerate() {
            if !save.has_shard(index) && shard.position.distance(center) < 15.0 {
                save.shards |= 1 << index;
                self.effect(tick, Sfx::Shard, shard.position);
            }
        }
        for (index, owl) in level.objects_of("owl").enumerate() {
            if self.owls_heard >> index & 1 == 0 && owl.position.distance(center) < 30.0 {
                self.owls_heard |= 1 << index;
                self.dialogue = Typewriter::new(owl.properties.get("says")?);
            }
        }
        // By the middle, so that the feet sink in first.
        if level.tile_at("hazards", center - Vec2::Y * 2.0)?.is_some() {
            self.die(tick);
        }
        Ok(())
    }

    fn die(&mut self, tick: &mut Tick) {
        self.died_at = Some(tick.number());
        self.hero.pose.play(hero::HURT);
        self.effect(tick, Sfx::Hurt, self.feet() - Vec2::Y * 6.0);
    }

    /// A sound, with the burst, the hit-stop, the shake and the rumble that go with it.
    fn effect(&mut self, tick: &mut Tick, cause: Sfx, center: Vec2) {
        let (hit_stop, force) = match cause {
            Sfx::Hurt => (9, 1.0),
            Sfx::Shard => (8, 0.5),
            Sfx::Stomp => (5, 0.6),
            _ => (0, 0.0),
        };
        self.hit_stop = self.hit_stop.max(hit_stop);
        self.shake.add_trauma(force);
        self.bursts.push(Burst { center, cause, age: 0.0.into() });
        tick.audio().play(self.assets.sound(cause));
        for pad in tick.input().pads().filter(|_| force > 0.0) {
            tick.control().rumble(pad.number(), force, force, Duration::from_millis(150));
        }
    }

    pub(crate) fn checksum(&self, sum: &mut Checksum) {
        let Hero { facing, ticks_in_air, ticks_since_jump, .. } = self.hero;
        sum.label("world").add((self.world.checksum(), self.hit_stop, self.view.get()));
        sum.label("hero").add((facing, ticks_in_air, ticks_since_jump, self.died_at));
        sum.label("dialogue").add((self.owls_heard, self.dialogue.is_waiting()));
        sum.label("enemies");
        self.enemies.iter().for_each(|enemy| _ = sum.add((enemy.feet.get(), enemy.stunned_for)));
    }
}

/// To and fro along an object's line, in its property `seconds` each way.
fn patrol(object: Object) -> Result<Tween<Vec2>> {
    let &[from, to] = object.points() else {
        return Err(format!("{} needs a line of two points", object.properties.owner()).into());
    };
    let time = Duration::try_from_secs_f32(object.properties.get("seconds")?)?;
    let tween = Tween::new(from, to, time).with_easing(Easing::EaseInOut);
    Ok(tween.with_repeat(Repeat::Forever).with_alternate(true))
}
