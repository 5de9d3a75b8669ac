//! Collision filters, by which the broad phase skips whole sets of bodies.

/// What decides whether a body can interact with another. The [union](Self::union) of several
/// bodies' filters passes every test that one of them passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Filter {
    pub(crate) layers: u32,
    pub(crate) mask: u32,
    pub(crate) roles: u8,
}

impl Filter {
    pub(crate) const SENSOR: u8 = 1;
    pub(crate) const CHARACTER: u8 = 1 << 1;
    /// Neither a sensor nor a character.
    pub(crate) const OTHER_SOLID: u8 = 1 << 2;
    pub(crate) const SOLID: u8 = Self::CHARACTER | Self::OTHER_SOLID;
    pub(crate) const EVENTS: u8 = 1 << 3;
    pub(crate) const FROZEN: u8 = 1 << 4;

    /// Stands for bodies about which nothing is known.
    pub(crate) const ANY: Self = Self { layers: u32::MAX, mask: u32::MAX, roles: u8::MAX };

    /// Bodies are set apart by at most this many filters. Those with further ones stay together.
    pub(crate) const MAX_DISTINCT: usize = 64;

    /// Whether it has any of the roles.
    #[inline]
    pub(crate) fn has(self, roles: u8) -> bool {
        self.roles & roles != 0
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            layers: self.layers | other.layers,
            mask: self.mask | other.mask,
            roles: self.roles | other.roles,
        }
    }

    /// Whether each is on a layer in the other's mask.
    #[inline]
    pub(crate) fn matches_layers(self, other: Self) -> bool {
        self.layers & other.mask != 0 && other.layers & self.mask != 0
    }

    #[inline]
    pub(crate) fn collides_with(self, other: Self) -> bool {
        self.matches_layers(other) && self.has(Self::SOLID) && other.has(Self::SOLID)
    }

    /// Whether an overlap of the two is reported as a sensor's.
    #[inline]
    pub(crate) fn senses(self, other: Self) -> bool {
        let both = self.union(other);
        self.matches_layers(other) && both.has(Self::SENSOR) && both.has(Self::EVENTS)
    }
}
