//! Where someone stands and looks.

use glam::DVec2;

use super::{Cell, Direction};

/// A position and a direction of view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// Tiles east of the map's left edge. Column 0 spans 0 to 1.
    pub x: f64,
    /// Tiles south of the map's top edge.
    pub y: f64,
    /// Degrees clockwise from north, so 90 is east.
    pub yaw: f64,
    /// Degrees above the horizon, from -60 to 60.
    pub pitch: f64,
}

impl Pose {
    pub(crate) const MAX_PITCH: f64 = 60.0;
    pub(crate) const SYNTAX: &str = "a pose is X,Y,YAW or X,Y,YAW,PITCH, such as 2.5,3.5,90";

    /// A pose that looks at the horizon.
    pub fn new(x: f64, y: f64, yaw: f64) -> Self {
        Self { x, y, yaw, pitch: 0.0 }
    }

    pub(crate) fn centred(cell: Cell, facing: Direction) -> Self {
        Self::new(f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5, facing.yaw())
    }

    /// A pose at the centre of a cell, turned towards `target`.
    pub(crate) fn facing(cell: Cell, target: DVec2) -> Self {
        let position = cell.as_dvec2() + 0.5;
        Self::new(position.x, position.y, Self::yaw_of(target - position))
    }

    /// The yaw of a direction, from 0 to 360 degrees.
    pub(crate) fn yaw_of(direction: DVec2) -> f64 {
        libm::atan2(direction.x, -direction.y).to_degrees().rem_euclid(360.0)
    }

    pub(crate) fn position(self) -> DVec2 {
        DVec2::new(self.x, self.y)
    }

    pub(crate) fn cell(self) -> Cell {
        self.position().floor().as_ivec2()
    }

    /// The unit vector of the yaw: exact at right angles, and the same on every platform.
    pub(crate) fn forward(self) -> DVec2 {
        let yaw = self.yaw.rem_euclid(360.0);
        let (sin, cos) = libm::sincos((yaw % 90.0).to_radians());
        (0..(yaw / 90.0) as u8).fold(DVec2::new(sin, -cos), |forward, _| forward.perp())
    }

    /// Checks that the numbers are finite and the pitch is in range. It does not look at any map.
    pub(crate) fn validate(self) -> Result<Self, String> {
        if ![self.x, self.y, self.yaw, self.pitch].iter().all(|number| number.is_finite()) {
            Err("a pose's numbers must all be finite".to_owned())
        } else if self.pitch.abs() > Self::MAX_PITCH {
            Err(format!("the pitch must be from -{0} to {0} degrees", Self::MAX_PITCH))
        } else {
            Ok(self)
        }
    }

    /// Reads `X,Y,YAW` or `X,Y,YAW,PITCH`.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let numbers: Result<Vec<f64>, _> =
            text.split(',').take(5).map(|number| number.trim().parse()).collect();
        match numbers.as_deref() {
            Ok(&[x, y, yaw]) => Self::new(x, y, yaw).validate(),
            Ok(&[x, y, yaw, pitch]) => Self { x, y, yaw, pitch }.validate(),
            _ => Err(Self::SYNTAX.to_owned()),
        }
    }
}
