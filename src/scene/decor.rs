//! What a lit room shows only above low quality: the marks of shots, and sources of particles.

use glam::Vec3;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Decor {
    pub(crate) marks: Vec<Mark>,
    pub(crate) emitters: Vec<Emitter>,
}

/// Soot on whatever lies within a ball, and faces the shot that made it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub(crate) centre: Vec3,
    pub(crate) radius: f32,
    /// The way that the shot flew.
    pub(crate) way: Vec3,
    /// The light of its embers, which is none once it is cold.
    pub(crate) glow: Vec3,
    /// Any number. It gives the mark a shape of its own.
    pub(crate) seed: u32,
}

/// A source of particles. Where they are follows from these fields and the time alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Emitter {
    pub(crate) kind: EmitterKind,
    pub(crate) place: Vec3,
    /// The way that an impact's particles mostly go, at most one long.
    pub(crate) way: Vec3,
    /// The height on which they land.
    pub(crate) floor: f32,
    /// How far they spread, where 1 is for a bullet or a torch.
    pub(crate) size: f32,
    /// The seconds since an impact.
    pub(crate) age: f32,
    /// The colour of its sparks.
    pub(crate) colour: [u8; 3],
    pub(crate) seed: u32,
}

impl Emitter {
    /// The age at which the last particle of an impact has gone.
    pub(crate) const LIFE: f32 = 2.0;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EmitterKind {
    /// Sparks, chips and smoke.
    ImpactOnStone,
    /// Sparks alone.
    ImpactOnBody,
    /// Embers and smoke, without end.
    Fire,
}
