//! What has happened in a tick, for the rest of the program to show and sound.

use glam::{DVec2, DVec3};

use super::ActorId;
use super::wilds::News;
use crate::level::{Cell, Station};
use crate::rules::{Id, Item, Lock, Skill};

/// Something that happened in a tick.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    EnteredRoom,
    /// The player reached an open exit. The caller starts the next stage or declares the game won.
    ReachedExit,
    /// The player walked into a gate or an exit that a guardian keeps shut.
    Sealed,
    Locked(Id<Lock>),
    /// The player tried a door that only a switch opens.
    NeedsSwitch,
    Threw(Cell),
    /// The player used a station. The caller shows its screen, if it has any.
    Opened(Station),
    LiftMoved {
        cell: Cell,
        is_starting: bool,
    },
    DoorMoved {
        cell: Cell,
        is_opening: bool,
    },
    FoundSecret(Cell),
    Stepped,
    Waded,
    /// The wind has begun to rise.
    Gusted,
    Jumped,
    Landed,
    Switched,
    Fired,
    OutOfAmmunition,
    Took(Id<Item>),
    Upgraded,
    /// The player stepped on a rune, without the gold for it or with a weapon at its best.
    CannotUpgrade,
    /// The player took damage, from this position if it has one.
    Hurt {
        amount: u32,
        from: Option<DVec2>,
    },
    /// A floor took this much of the player's health.
    Scalded(u32),
    Died,
    Woke(ActorId),
    WoundUp(ActorId),
    /// A monster or a trap used a skill.
    Used {
        skill: Id<Skill>,
        at: DVec2,
    },
    /// A ray, a shot or a blow ended at this point, with this splash radius.
    Impact {
        skill: Id<Skill>,
        at: DVec3,
        radius: f64,
        /// Its direction, one tile long seen from above, if it ended on the room itself.
        ray: Option<DVec3>,
    },
    /// The player's attack hit an enemy. The elemental affinity is in ten-thousandths.
    Hit {
        enemy: ActorId,
        affinity: u32,
        is_critical: bool,
    },
    /// An attack marked the ground here.
    Marked(DVec2),
    Flinched(ActorId),
    NewPhase(ActorId),
    Killed(ActorId),
    Party(PartyEvent),
    Wilds(News),
    /// The player left for the stage of the Wilds with this number. The caller starts it.
    Left(u32),
}

/// Something that the party did, or that was done to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PartyEvent {
    /// The player sent the party at this creature.
    Sent(ActorId),
    Recalled,
    Fainted(ActorId),
    /// A companion gave this much health to the player or to a member.
    Healed {
        who: ActorId,
        amount: u32,
    },
    /// A blow by a companion, or on one, hurt this monster. The player's own is an [`Event::Hit`].
    Struck(ActorId),
    /// A companion caught up by vanishing from one place and appearing at another. Each is the
    /// middle of its body.
    Puffed {
        who: ActorId,
        from: DVec3,
        to: DVec3,
    },
}
