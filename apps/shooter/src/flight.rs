//! The rules of one flight, from take-off to the last shield.

use evenstep::Checksummed;
use evenstep::physics::{Body, BodyId, Event, Mover, Party, Shape, World};
use evenstep::pool::{Handle, Pool};
use evenstep::prelude::*;

use crate::actor::{Actor, ActorKind, BOLT, ENEMY, GEM, ORB, ROCK, SHIP};
use crate::controls::{self, FIRE};
use crate::effects::Effects;
use crate::level::{self, COLUMNS, LAP, TILE};
use crate::sounds::Cue;
use crate::{Result, VIEW};

pub(crate) const SHIELDS: u32 = 3;
/// This many gems without a hit earn the triple shot.
pub(crate) const FULL_CHARGE: u32 = 5;

// Speeds are in pixels a second, and times in seconds.
const START_SCROLL_SPEED: f32 = 48.0;
const SCROLL_SPEED_PER_LAP: f32 = 14.0;
const SHIP_SPEED: f32 = 105.0;
const BOLT_SPEED: f32 = 300.0;
const ORB_SPEED: f32 = 65.0;
const SHIP_COOLDOWN: f32 = 0.14;
const TURRET_COOLDOWN: f32 = 1.5;
/// How long the ship is safe after a hit.
const INVULNERABLE_SECONDS: f32 = 1.5;
/// How far outside the view actors appear and vanish.
const SPAWN_MARGIN: f32 = 20.0;

#[derive(Clone)]
pub(crate) struct Flight {
    pub(crate) world: World,
    pub(crate) ship: BodyId,
    /// Each actor's body has the actor's handle as its user value.
    pub(crate) actors: Pool<Actor>,
    pub(crate) effects: Effects,
    /// What the last tick did that is heard, and where, from -1 (left) to 1 (right).
    pub(crate) cues: Vec<(Cue, f32)>,
    /// The left edge of the view.
    pub(crate) scroll: Interpolated<f32>,
    pub(crate) score: u32,
    pub(crate) shields: u32,
    pub(crate) charge: u32,
    pub(crate) invulnerable_for: f32,
    cooldown: f32,
    /// Two laps of rock. The one behind the view is moved ahead of the other.
    laps: [BodyId; 2],
    next_column: u32,
}

impl Flight {
    pub(crate) fn new(rng: &mut Rng) -> Result<Self> {
        let mut world = World::new();
        let rock = Body::tiles(level::tiles()?).with_layers(ROCK);
        let laps = [world.add(rock.clone())?, world.add(rock)?];
        let ship = Body::character(Shape::rect(12.0, 6.0)).with_mover(Mover::top_down());
        Ok(Self {
            ship: world.add(ship.with_position(vec2(60.0, 90.0)).with_layers(SHIP))?,
            world,
            actors: Pool::new(),
            effects: Effects::new(Rng::new(rng.bits().into()))?,
            cues: Vec::new(),
            scroll: Interpolated::new(0.0),
            score: 0,
            shields: SHIELDS,
            charge: 0,
            invulnerable_for: 0.0,
            cooldown: 0.0,
            laps,
            next_column: (VIEW.x / TILE) as u32,
        })
    }

    pub(crate) fn body(&self, id: BodyId) -> &Body {
        self.world.body(id).expect("a body is removed only with its actor")
    }

    pub(crate) fn tick(&mut self, tick: &Tick) -> Result {
        self.cues.clear();
        if self.shields > 0 {
            let scroll_speed = START_SCROLL_SPEED + SCROLL_SPEED_PER_LAP * self.scroll.get() / LAP;
            self.scroll.set(tick.number(), self.scroll.get() + scroll_speed * tick.dt());
            self.advance_level()?;
            self.control_ship(tick, scroll_speed)?;
        }
        self.move_actors(tick.dt())?;
        self.world.step(tick.dt())?;
        while let Some(event) = self.world.next_event() {
            if event.is_begin() {
                self.handle_collision(event)?;
            }
        }
        if self.body(self.ship).on_wall() {
            self.hurt_ship()?;
        }
        self.despawn_actors();
        self.effects.tick(tick);
        Ok(())
    }

    fn cue(&mut self, cue: Cue, position: Vec2) {
        self.cues.push((cue, (position.x - self.scroll.get()) / VIEW.x * 2.0 - 1.0));
    }

    fn advance_level(&mut self) -> Result {
        while self.next_column as f32 * TILE < self.scroll.get() + VIEW.x + SPAWN_MARGIN / 2.0 {
            let lap = self.next_column / COLUMNS;
            if self.next_column.is_multiple_of(COLUMNS) {
                let corner = vec2(lap as f32 * LAP, 0.0);
                self.world.edit(self.laps[lap as usize % 2], |rock| rock.with_top_left(corner))?;
            }
            for (kind, position) in level::spawns_in(self.next_column) {
                self.spawn(kind, position, Vec2::ZERO)?;
            }
            self.next_column += 1;
        }
        Ok(())
    }

    fn control_ship(&mut self, tick: &Tick, scroll_speed: f32) -> Result {
        let (input, dt) = (tick.input(), tick.dt());
        let velocity = controls::steering(input) * SHIP_SPEED + Vec2::X * scroll_speed;
        let bounds = Rect::new(self.scroll.get(), 0.0, VIEW.x, VIEW.y).inset(12.0);
        let ship = self.body(self.ship).position();
        let target = (ship + velocity * dt).clamp(bounds.min(), bounds.max());
        self.world.set_velocity(self.ship, (target - ship) / dt)?;
        self.effects.emit_sparks(ship - Vec2::X * 10.0, ActorKind::Orb.color(), 1, 14.0)?;

        self.invulnerable_for -= dt;
        self.cooldown -= dt;
        if self.cooldown <= 0.0 && (input.action(FIRE).held() || input.action(FIRE).pressed()) {
            self.cooldown = SHIP_COOLDOWN;
            self.cue(Cue::Shot, ship);
            let angles: &[f32] = if self.charge < FULL_CHARGE { &[0.0] } else { &[-0.2, 0.0, 0.2] };
            for &angle in angles {
                self.spawn(
                    ActorKind::Bolt,
                    ship + Vec2::X * 9.0,
                    Vec2::from_angle(angle) * BOLT_SPEED,
                )?;
            }
        }
        Ok(())
    }

    fn spawn(&mut self, kind: ActorKind, position: Vec2, velocity: Vec2) -> Result {
        let body = self.world.add(kind.body().with_position(position).with_velocity(velocity))?;
        let actor =
            Actor { kind, body, age: 0.0, cooldown: 0.8, health: kind.health(), flash: 0.0 };
        let handle = self.actors.insert(actor)?;
        Ok(self.world.edit(body, |body| body.with_user(handle.to_bits()))?)
    }

    fn move_actors(&mut self, dt: f32) -> Result {
        let ship = self.body(self.ship).position();
        // By index, since a turret adds to the pool.
        for index in 0..self.actors.len() {
            let body = self.body(self.actors.as_slice()[index].body);
            let (position, velocity) = (body.position(), body.velocity());
            let actor = &mut self.actors.as_mut_slice()[index];
            actor.age += dt;
            actor.cooldown -= dt;
            actor.flash = (actor.flash - 8.0 * dt).max(0.0);
            self.world.set_velocity(actor.body, actor.steer(velocity, ship - position))?;
            let sees_ship = self.shields > 0 && ship.x < position.x;
            if actor.kind == ActorKind::Turret && actor.cooldown <= 0.0 && sees_ship {
                actor.cooldown = TURRET_COOLDOWN;
                // Aims a little ahead of the ship, which moves with the scrolling.
                let aim =
                    (ship + Vec2::X * ship.distance(position) * 0.5 - position).normalize_or_zero();
                self.spawn(ActorKind::Orb, position + aim * 5.0, aim * ORB_SPEED)?;
                self.cue(Cue::EnemyShot, position);
            }
        }
        Ok(())
    }

    fn handle_collision(&mut self, event: Event) -> Result {
        if let Some((shot, other)) = event.between(BOLT | ORB, ROCK | ENEMY) {
            // A bolt that passes through two enemies in one tick hits only one.
            if self.damage(shot)? && other.layers == ENEMY {
                self.damage(other)?;
            }
        } else if let Some((_, other)) = event.between(SHIP, ENEMY | ORB | GEM)
            && self.damage(other)?
        {
            match other.layers {
                GEM => {
                    let cue = if self.charge + 1 == FULL_CHARGE { Cue::Charged } else { Cue::Gem };
                    self.cue(cue, self.body(self.ship).position());
                    self.charge = (self.charge + 1).min(FULL_CHARGE);
                }
                _ => self.hurt_ship()?,
            }
        }
        Ok(())
    }

    /// Takes a point of health from an actor. Returns whether it had any left to take.
    fn damage(&mut self, party: Party) -> Result<bool> {
        let actor = Handle::from_bits(party.user).and_then(|handle| self.actors.get_mut(handle));
        let Some(actor) = actor.filter(|actor| actor.health > 0) else { return Ok(false) };
        actor.health -= 1;
        actor.flash = 1.0;
        let (kind, survives) = (actor.kind, actor.health > 0);
        let position = self.body(party.id).position();
        if survives {
            self.cue(Cue::Hit, position);
            return Ok(true);
        }
        self.score += kind.points();
        match kind {
            ActorKind::Bolt | ActorKind::Orb => {
                self.effects.emit_sparks(position, kind.color(), 5, 60.0)?
            }
            ActorKind::Gem => self.effects.explode(position, 8.0, kind.color(), kind.points())?,
            ActorKind::Drone | ActorKind::Jelly | ActorKind::Turret => {
                self.effects.explode(position, 18.0, kind.color(), kind.points())?;
                self.effects.shake(1.0);
                self.cue(Cue::Explosion, position);
            }
        }
        if kind == ActorKind::Jelly {
            self.spawn(ActorKind::Gem, position, Vec2::ZERO)?;
        }
        Ok(true)
    }

    fn hurt_ship(&mut self) -> Result {
        if self.invulnerable_for > 0.0 || self.shields == 0 {
            return Ok(());
        }
        self.shields -= 1;
        self.charge = 0;
        self.invulnerable_for = INVULNERABLE_SECONDS;
        let mut radius = 22.0;
        if self.shields == 0 {
            radius = 55.0;
            self.world.edit(self.ship, |wreck| wreck.with_mask(0).with_velocity(Vec2::ZERO))?;
        }
        let position = self.body(self.ship).position();
        self.cue(if self.shields == 0 { Cue::Wreck } else { Cue::Hurt }, position);
        self.effects.shake(4.0);
        self.effects.explode(position, radius, ActorKind::Bolt.color(), 0)
    }

    /// Releases the actors that are dead, or out of sight.
    fn despawn_actors(&mut self) {
        let view = Rect::new(self.scroll.get(), 0.0, VIEW.x, VIEW.y);
        // Bolts end short of the edge, so that nothing is shot before it is seen.
        let bolt_bounds = view.translate(Vec2::NEG_X * SPAWN_MARGIN);
        self.actors.retain(|actor| {
            let bounds =
                if actor.kind == ActorKind::Bolt { bolt_bounds } else { view.inset(-SPAWN_MARGIN) };
            let body = self.world.body(actor.body);
            let stays = actor.health > 0 && body.is_some_and(|it| bounds.contains(it.position()));
            if !stays {
                self.world.remove(actor.body);
            }
            stays
        });
    }
}

impl Checksummed for Flight {
    fn add_to(&self, sum: &mut Checksum) {
        sum.label("world").add((self.world.checksum(), self.scroll.get()));
        sum.label("ship").add((self.invulnerable_for, self.cooldown));
        sum.add((self.score, self.shields, self.charge)).label("actors");
        for actor in &self.actors {
            sum.add((actor.kind as u8, actor.age, actor.cooldown, actor.health));
        }
    }
}
