//! What an attachment changes in its weapon.

use super::words::{change, percent};
use super::{Builder, Text};
use crate::rules::{Form, Id, Item, Outcome, Skill, StatusKind};
use crate::ui::camp::{Block, Figure, Tone};

/// A skill's count of shots, its spread in degrees, and the radius of its blast.
fn pattern(skill: &Skill) -> (u32, f64, f64) {
    match &skill.delivery.form {
        Form::Melee { spread } => (1, *spread, 0.0),
        Form::Hitscan { count, spread } => (*count, *spread, 0.0),
        Form::Projectile(shot) => (shot.count, shot.spread, shot.splash),
        Form::Charge { .. } | Form::Blink | Form::Aura | Form::Eruption(_) => (1, 0.0, 0.0),
    }
}

pub(super) fn damage(skill: &Skill) -> u32 {
    let powers = skill.effects.iter().map(|effect| match effect.outcome {
        Outcome::Damage { power } => power,
        _ => 0,
    });
    powers.fold(0, u32::saturating_add)
}

fn chance_of(kind: StatusKind, skill: &Skill) -> u32 {
    let mut effects = skill.effects.iter();
    let found =
        effects.find(|it| matches!(it.outcome, Outcome::Status { status, .. } if status == kind));
    found.map_or(0, |effect| effect.chance)
}

fn with_tone(figure: Figure, tone: Tone) -> Figure {
    Figure { after: figure.after.map(|(after, _)| (after, tone)), ..figure }
}

impl Builder<'_> {
    /// The weapon without an attachment and with it. It is empty for any other item.
    pub(super) fn attachment(self, id: &Id<Item>) -> Vec<Block> {
        let Some((weapon, after)) = self.rules.items[id].kind.attachment() else { return vec![] };
        let weapon = &self.rules.weapons[weapon];
        let before =
            if self.held.kept(id) > 0 { &weapon.skill_id } else { self.held.skill_of(weapon) };
        let skills = [before, after].map(|id| &self.rules.skills[id]);
        let (patterns, waits) = (skills.map(pattern), skills.map(|skill| skill.cooldown));
        let plain = |value: f64| value.to_string();

        let wait = change(self.text(Text::Cooldown), waits, |ticks| self.seconds(ticks));
        let spread =
            change(self.text(Text::Spread), patterns.map(|it| it.1), |it| format!("{it}°"));
        let mut figures = vec![
            change(self.text(Text::Damage), skills.map(damage), percent),
            change(self.text(Text::Shots), patterns.map(|it| it.0.into()), plain),
            with_tone(wait, if waits[1] < waits[0] { Tone::Good } else { Tone::Bad }),
            change(self.text(Text::Reach), skills.map(|skill| skill.delivery.reach), plain),
            // Whether a wider spread is better is a matter of taste.
            with_tone(spread, Tone::Plain),
            change(self.text(Text::Blast), patterns.map(|it| it.2), plain),
        ];
        figures.extend(StatusKind::ALL.map(|kind| {
            change(self.string(kind.name()), skills.map(|skill| chance_of(kind, skill)), percent)
        }));
        figures.retain(|figure| figure.after.is_some());
        vec![Block::Heading(self.string(&weapon.name)), Block::Figures(figures)]
    }
}
