//! The signs round creatures: who is a friend or the target, and who is healed, buffed or dazed.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::{SIGNS, aim, ease};
use crate::game::wilds::Holdings;
use crate::game::{Activity, ActorId, ConditionKind, Enemy, Side};
use crate::level::Rgb;
use crate::rules::wilds::Slot;
use crate::scene::Actor;
use crate::ui::Sign;
use crate::view::feedback::Flourish;
use crate::view::scene_builder::{ANIMATION_FRAMES_PER_SECOND, SceneBuilder};

/// A mark is this share of its distance in size, so that it looks the same from near and far.
const MARK_SHARE: f64 = 0.045;
const MAX_MARK: f64 = 0.5;
const HEALING_SECONDS: f64 = 1.0;
const SCATTER_SECONDS: f64 = 0.6;
/// No sign is drawn nearer the eye than this, where it would fill the view.
const NEAREST: f64 = 0.45;

const SNARE: Rgb = [110, 255, 235];
const HEALTH: Rgb = [110, 240, 110];
const GOLD: Rgb = [255, 214, 90];
const RAGE: Rgb = [255, 84, 56];

/// The middle of a creature's sprite, and its size.
#[derive(Clone, Copy)]
pub(super) struct Figure {
    pub(super) middle: DVec3,
    pub(super) size: f64,
}

impl SceneBuilder<'_> {
    /// All that floats round the room's creatures. There is nothing outside the Wilds.
    pub(in crate::view) fn signs(&self) -> Vec<Actor> {
        let (Some(holdings), mut signs) = (self.game.holdings(), Vec::new()) else {
            return Vec::new();
        };
        for enemy in &self.game.room_state().enemies {
            signs.extend(self.bars(enemy));
            match enemy.activity {
                Activity::Dead | Activity::Snared => {}
                Activity::Bound => {
                    let seconds = self.activity_seconds(enemy);
                    signs.extend(self.scatter(self.figure(enemy), seconds - 0.15, GOLD));
                }
                Activity::Fainted | Activity::Dazed => signs.extend(self.stars(self.figure(enemy))),
                _ => signs.extend(self.conditions(enemy).chain(self.glitter(enemy, holdings))),
            }
        }
        let party = self.game.companions().map(|(_, member)| member);
        signs.extend(party.filter_map(|member| self.ally_mark(member, holdings)));
        signs.extend(self.game.marked_creature().and_then(|foe| self.target_mark(foe)));
        for (tick, flourish) in &self.feedback.wilds.flourishes {
            signs.extend(self.flourish(flourish, self.age(*tick)));
        }
        signs.extend(self.game.room_state().marks.iter().flat_map(|it| self.mark_signs(it)));
        signs.extend(self.guardian_signs());
        signs
    }

    pub(super) fn figure(&self, enemy: &Enemy) -> Figure {
        let monster = &self.game.rules.monsters[&enemy.kind];
        let size = f64::from(enemy.build(monster).size);
        let height = enemy.footing.shown(self.progress) + monster.hover + size / 2.0;
        Figure { middle: enemy.earlier.lerp(enemy.position, self.progress).extend(height), size }
    }

    pub(super) fn sign(&self, sign: Sign, centre: DVec3, size: f64, colour: Rgb) -> Option<Actor> {
        let room = ease((centre.distance(aim::eye(self.game)) - NEAREST) / NEAREST);
        let actor = self.spot(SIGNS, centre, size * room)?;
        Some(Actor { frame: sign as u32, tint: colour.map(|it| it.div_ceil(2)), ..actor })
    }

    /// The centre and the size of a mark over a creature's head.
    fn overhead(&self, Figure { middle, size }: Figure, zoom: f64) -> (DVec3, f64) {
        let distance = middle.truncate().distance(self.game.state.player.position);
        let side = zoom * (MARK_SHARE * distance).min(MAX_MARK);
        (self.nearer(middle, 0.05) + DVec3::Z * (0.45 * size + side / 2.0), side)
    }

    fn ally_mark(&self, member: &Enemy, holdings: Holdings) -> Option<Actor> {
        let presence = self.feedback.wilds.presence(member.id, self.progress);
        let (centre, size) = self.overhead(self.figure(member), 0.6 + 0.4 * presence);
        let picture = &holdings.wilds.field.ally_picture;
        let actor = self.spot(picture, centre, size).filter(|_| member.fighter.health > 0)?;
        Some(Actor { frame: (self.seconds() * ANIMATION_FRAMES_PER_SECOND) as u32, ..actor })
    }

    fn target_mark(&self, foe: &Enemy) -> Option<Actor> {
        let since = self.feedback.wilds.sent.map_or(1.0, |tick| self.age(tick));
        let zoom = 1.3 + 0.1 * libm::sin(7.0 * self.seconds()) + 1.5 * (1.0 - ease(since / 0.25));
        let (centre, size) = self.overhead(self.figure(foe), zoom);
        self.sign(Sign::Target, centre, size, RAGE)
    }

    /// A point on a level circle round a creature, so many turns round and so many sizes up.
    fn round(figure: Figure, turns: f64, radius: f64, up: f64) -> DVec3 {
        figure.middle + (DVec2::from_angle(TAU * turns) * radius).extend(up) * figure.size
    }

    /// A point to one side of a creature as the player sees it, and a little in front.
    pub(super) fn beside(&self, figure: Figure, offset: DVec2) -> DVec3 {
        let right = self.game.state.player.pose().forward().perp();
        self.nearer(figure.middle, 0.08) + (right * offset.x).extend(offset.y) * figure.size
    }

    fn stars(&self, figure: Figure) -> impl Iterator<Item = Actor> {
        (0..3).filter_map(move |index| {
            let centre =
                Self::round(figure, self.seconds() * 0.6 + f64::from(index) / 3.0, 0.3, 0.3);
            self.sign(Sign::Star, centre, 0.09 * figure.size.max(1.0), GOLD)
        })
    }

    /// Arrows rise beside a creature with a buff: gold for a friend, and red for a foe.
    fn conditions(&self, enemy: &Enemy) -> impl Iterator<Item = Actor> {
        let mut kinds = enemy.fighter.conditions.iter().map(|condition| condition.kind);
        let is_buffed = kinds.any(|it| matches!(it, ConditionKind::Buff { is_raised: true, .. }));
        let colour = if enemy.side == Side::Friendly { GOLD } else { RAGE };
        let presence = self.feedback.wilds.presence(enemy.id, self.progress);
        [(-0.42, 0.0), (0.42, 0.5)].into_iter().filter(move |_| is_buffed).filter_map(
            move |(side, phase): (f64, f64)| {
                let risen = (self.seconds() * 0.9 + phase).fract();
                let centre = self.beside(self.figure(enemy), DVec2::new(side, 0.7 * risen - 0.25));
                self.sign(Sign::Rise, centre, 0.11 * swell(risen) * presence, colour)
            },
        )
    }

    /// A rare or a hidden creature glitters in the colour of its grade.
    fn glitter(&self, enemy: &Enemy, holdings: Holdings) -> impl Iterator<Item = Actor> {
        let form = holdings.wilds.form(&enemy.kind).filter(|_| enemy.wildness.slot != Slot::Common);
        let colour = form.map(|form| holdings.wilds.grade_of(form).colour.map(|it| it / 2 + 127));
        (0..5).filter_map(move |index| {
            let (colour, time) = (colour?, self.seconds() * 1.1 + f64::from(index) / 5.0);
            // The golden angle puts each sparkle far from the last few.
            let way = DVec2::from_angle(2.4 * (5.0 * time.floor() + f64::from(index)));
            let centre =
                self.beside(self.figure(enemy), way * 0.52 + DVec2::Y * 0.15 * time.fract());
            self.sign(Sign::Sparkle, centre, 0.2 * swell(time.fract()), colour)
        })
    }

    /// A ring and sparkles that fly outwards, so many seconds after they began.
    fn scatter(&self, figure: Figure, seconds: f64, colour: Rgb) -> Vec<Actor> {
        let done = seconds / SCATTER_SECONDS;
        if !(0.0..1.0).contains(&done) {
            return Vec::new();
        }
        let out = 1.0 - (1.0 - done).powi(3);
        let ring = self.sign(
            Sign::Ring,
            self.beside(figure, DVec2::ZERO),
            2.0 * out * figure.size,
            colour,
        );
        let sparkles = (0..9).filter_map(|index| {
            let way = DVec2::from_angle(TAU * f64::from(index) / 9.0)
                * (1.0 + 0.35 * f64::from(index % 2));
            let centre = self.beside(figure, way * out - DVec2::Y * 0.3 * done * done);
            self.sign(Sign::Sparkle, centre, 0.24 * (1.0 - done), colour)
        });
        sparkles.chain(ring.filter(|_| done < 0.3)).collect()
    }

    fn flourish(&self, flourish: &Flourish, seconds: f64) -> Vec<Actor> {
        let enemy = |who: ActorId| self.game.room_state().enemy(who);
        match *flourish {
            Flourish::Puff(middle) => {
                self.scatter(Figure { middle, size: 0.3 }, 1.5 * seconds, SNARE)
            }
            Flourish::BrokeFree(who) => Vec::from_iter(enemy(who).into_iter().flat_map(|it| {
                let pieces = self.scatter(self.figure(it), seconds, SNARE);
                pieces.into_iter().chain(self.bursting_bars(it, seconds))
            })),
            Flourish::Healed { who, .. } => Vec::from_iter((0..4).filter_map(|index| {
                let risen = seconds / HEALING_SECONDS * 1.6 - 0.2 * f64::from(index);
                let offset =
                    DVec2::new([-0.3, 0.32, -0.08, 0.16][index as usize], 0.8 * risen - 0.2);
                let centre = self.beside(self.figure(enemy(who)?), offset);
                self.sign(Sign::Cross, centre, 0.12 * swell(risen), HEALTH)
            })),
            Flourish::Struck(_) => Vec::new(),
        }
    }
}

/// Grows from 0 to 1 and back as `share` goes from 0 to 1, and is 0 outside that.
fn swell(share: f64) -> f64 {
    (4.0 * share * (1.0 - share)).max(0.0).sqrt()
}
