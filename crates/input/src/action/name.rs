use std::fmt;

/// An action of one player, by name. Write `"jump"` for player 0's, or `(1, "jump")`.
///
/// Letter case makes no difference.
#[derive(Clone, Copy, Debug)]
pub struct ActionName<'a> {
    player: u8,
    name: &'a str,
}

impl<'a> ActionName<'a> {
    /// The player, counted from 0.
    pub fn player(self) -> u8 {
        self.player
    }

    /// The name, without the player.
    pub fn name(self) -> &'a str {
        self.name
    }
}

impl PartialEq for ActionName<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.player == other.player && self.name.eq_ignore_ascii_case(other.name)
    }
}

impl Eq for ActionName<'_> {}

impl<'a> From<&'a str> for ActionName<'a> {
    fn from(name: &'a str) -> Self {
        ActionName { player: 0, name }
    }
}

impl<'a> From<(u8, &'a str)> for ActionName<'a> {
    fn from((player, name): (u8, &'a str)) -> Self {
        ActionName { player, name }
    }
}

/// As in saved bindings: `jump`, or `1 jump`.
impl fmt::Display for ActionName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.player {
            0 => f.write_str(self.name),
            player => write!(f, "{player} {}", self.name),
        }
    }
}

/// An [`ActionName`] as an [`Input`](crate::Input) and its snapshots keep it: the player, and a
/// hash of the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ActionId {
    pub(crate) player: u8,
    pub(crate) hash: u32,
}

// 32-bit FNV-1a. Recordings hold these hashes, so the function never changes.
const FNV_OFFSET_BASIS: u32 = 0x811C_9DC5;
const FNV_PRIME: u32 = 0x0100_0193;

impl ActionId {
    /// The player, counted from 0.
    pub fn player(self) -> u8 {
        self.player
    }
}

impl From<ActionName<'_>> for ActionId {
    #[inline]
    fn from(ActionName { player, name }: ActionName<'_>) -> Self {
        let bytes = name.bytes().map(|byte| u32::from(byte.to_ascii_lowercase()));
        let hash = bytes.fold(FNV_OFFSET_BASIS, |hash, byte| (hash ^ byte).wrapping_mul(FNV_PRIME));
        ActionId { player, hash }
    }
}

impl From<&str> for ActionId {
    #[inline]
    fn from(name: &str) -> Self {
        ActionName::from(name).into()
    }
}

impl From<(u8, &str)> for ActionId {
    #[inline]
    fn from(action: (u8, &str)) -> Self {
        ActionName::from(action).into()
    }
}
