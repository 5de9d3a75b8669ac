//! Hashes of a world's state that are the same on every platform.

use glam::Vec2;

use crate::body::{Body, SleepState};
use crate::event::Event;
use crate::hash::mix;
use crate::mover::{Assists, Character, Distance, Mover};
use crate::shape::Shape;
use crate::world::World;

fn bits(value: Vec2) -> u64 {
    u64::from(value.x.to_bits()) << 32 | u64::from(value.y.to_bits())
}

impl World {
    /// A hash of every body's id, position, velocity, size, user value, sleep and tiles, for
    /// telling whether two runs agree. The same calls give the same value on every platform.
    ///
    /// It costs a few nanoseconds a body, however large the tile grids, and is not cryptographic.
    /// Worlds that differ in anything else, such as a mass, have the same checksum until that shows
    /// in their motion. [`full_checksum`](Self::full_checksum) tells them apart at once.
    pub fn checksum(&self) -> u64 {
        self.bodies().fold(1, |hash, (id, body)| {
            let words = [
                id.to_bits(),
                bits(body.position),
                bits(body.velocity),
                bits(body.shape.size()),
                body.user,
                body.tile_grid().map_or(u64::from(body.is_asleep()), |grid| grid.digest()),
            ];
            // Each body is hashed separately, so that the processor can work on several at once.
            mix(hash, words.into_iter().fold(1, mix))
        })
    }

    /// A hash of all that later steps depend on: the settings, all of each body, the touches, the
    /// solver's contact forces, how near each body is to sleep, and the ids that come next. Two worlds
    /// with the same value go on alike, given the same calls.
    ///
    /// A clone or a loaded save has the value of its original. It costs several times as much as
    /// [`checksum`](Self::checksum), and may change between releases.
    pub fn full_checksum(&self) -> u64 {
        let state = &self.state;
        let mut sum = Sum(self.checksum());
        sum.add([bits(state.settings.gravity), state.settings.sleep.into()]);
        sum.add_numbers([state.settings.pixel, state.since_sleep_check]);
        sum.add(state.bodies.generations().map(u64::from));
        sum.add(state.bodies.free().iter().map(|&slot| slot.into()));
        sum.add(state.islands_to_wake.iter().map(|&island| island.into()));
        sum.add(state.areas_to_wake.iter().flat_map(|area| [area.min, area.max].map(bits)));
        sum.add(state.touches.iter().flat_map(event_words));
        sum.add(state.events.iter().skip(state.events_taken).flat_map(event_words));
        for (id, body) in self.bodies() {
            sum.add_body(body);
            let cache = state.bodies.contact_cache(id.slot).iter().filter(|_| body.can_warm_start);
            sum.add(cache.flat_map(|(key, force)| [key.into(), bits(force)]));
        }
        sum.0
    }
}

fn event_words(
    &Event { kind, a, b, normal, speed, is_sensor }: &Event,
) -> impl Iterator<Item = u64> + use<> {
    let parties = [a, b].into_iter().flat_map(|it| [it.id.to_bits(), it.user, it.layers.into()]);
    parties.chain([kind as u64, bits(normal), speed.to_bits().into(), is_sensor.into()])
}

/// Its methods name every field of what they add, so that a new one cannot be forgotten.
struct Sum(u64);

impl Sum {
    /// Adds a list and its length, so that no word can pass for one of the next list.
    fn add(&mut self, words: impl IntoIterator<Item = u64>) {
        let fold = |(hash, len), word| (mix(hash, word), len + 1);
        let (hash, len) = words.into_iter().fold((self.0, 0), fold);
        self.0 = mix(hash, len);
    }

    fn add_numbers(&mut self, numbers: impl IntoIterator<Item = f32>) {
        self.add(numbers.into_iter().map(|number| number.to_bits().into()));
    }

    fn add_body(&mut self, body: &Body) {
        // The plain checksum has `position`, `velocity` and `user`, and `previous` is only drawn.
        #[rustfmt::skip]
        let Body {
            position: _, previous: _, velocity: _, user: _,
            force, sleep: SleepState { anchor, seconds, island }, kind, sensor, one_way, events, frozen,
            reached_impact_limit, can_warm_start, mass, shape, gravity_scale, damping, friction,
            restitution, layers, mask, ref tiles, ref character,
        } = *body;
        let outline = match shape {
            Shape::Circle { .. } => 0,
            Shape::Rect { .. } => 1,
            Shape::Slope { corner, .. } => 2 + corner as u64,
        };
        self.add([kind as u64, outline, bits(force), bits(anchor), layers.into(), mask.into()]);
        self.add(
            [sensor, one_way, events, frozen, reached_impact_limit, can_warm_start].map(u64::from),
        );
        self.add_numbers([seconds, mass, gravity_scale, damping, friction, restitution]);
        self.add(island.map(u64::from));
        self.add(tiles.as_ref().map(|grid| bits(grid.tile_size())));
        character.iter().for_each(|character| self.add_character(character));
    }

    fn add_character(&mut self, character: &Character) {
        let Character { mover, ground, wall, ceiling, dropping, momentum } = *character;
        let Mover { top_down, max_slope, snap, assists } = mover;
        let Assists { step_up, corner_correction, ceiling_slide, platform_momentum } = assists;
        self.add([top_down, dropping, ceiling_slide, platform_momentum].map(u64::from));
        self.add_numbers([max_slope, momentum].into_iter().chain(snap));
        for distance in [step_up, corner_correction] {
            self.add([matches!(distance, Distance::Pixels(_)).into()]);
            self.add_numbers([distance.in_units(1.0)]);
        }
        for surface in [ground, wall, ceiling] {
            self.add(surface.into_iter().flat_map(|it| [it.body.to_bits(), bits(it.normal)]));
        }
    }
}
