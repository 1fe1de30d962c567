//! Building the part of the HUD that only the Wilds have.

use super::aim::{self, CampSight};
use super::{SIGNS, purse};
use crate::game::wilds::{Gain, Holdings};
use crate::game::{ActorId, Condition, ConditionKind, Enemy, Usable};
use crate::level::Station;
use crate::rules::text::{UiText, WildsText};
use crate::rules::wilds::{CodexState, CreatureForm, Species};
use crate::rules::{Id, WHOLE};
use crate::ui::hud_state::Guidance;
use crate::ui::wilds_state::{self as state, Dial, Focus, Member, Stock, Tone, WildsHud};
use crate::view::feedback::Flourish;
use crate::view::scene_builder::SceneBuilder;

pub(crate) fn station_name(station: Station) -> WildsText {
    match station {
        Station::Party => WildsText::PromptParty,
        Station::Codex => WildsText::PromptCodex,
        Station::Growth => WildsText::PromptGrowth,
        Station::Shop => WildsText::PromptShop,
        Station::Missions => WildsText::PromptMissions,
        Station::Expeditions => WildsText::PromptExpeditions,
        Station::Regions => WildsText::PromptRegions,
    }
}

impl<'a> SceneBuilder<'a> {
    pub(in crate::view) fn wilds_hud(&self, guidance: &Guidance) -> Option<WildsHud<'a>> {
        let (holdings, rules) = (self.game.holdings()?, &*self.game.rules);
        let stock = |picture: &str, amount| Stock { icon: self.texture_set.get(picture), amount };
        let purse = purse(rules).take(if holdings.is_in_camp { 3 } else { 1 });
        let snare = &rules.items[&holdings.wilds.collection.snare_item];
        let party = self.game.companions().filter_map(|it| self.member(holdings, it));
        let party = Vec::from_iter(party);
        let reminder = match holdings.is_in_camp || party.iter().all(|it| it.left <= 0.0) {
            true => (guidance.journal_control.clone())
                .zip(Some(rules.strings.text(UiText::ActionJournal))),
            false => guidance.send_control.clone().zip(Some(self.text(WildsText::HudSend))),
        };
        let (aimed, mut foes) = (self.game.aimed_creature(), self.game.room_state().living());
        Some(WildsHud {
            signs: self.texture_set.get(SIGNS)?,
            purse: purse
                .map(|id| stock(&rules.currencies[id].icon, holdings.inventory.amount(id)))
                .collect(),
            snares: Some(stock(&snare.picture, holdings.snares())),
            snare_control: guidance.snare_control.clone().filter(|_| !holdings.is_in_camp),
            party,
            reminder,
            focus: self.focus(holdings, aimed),
            dial: self.dial(holdings, aimed),
            herald: self.herald(),
            // A fight matters more.
            story: self.story(holdings).filter(|_| !foes.any(|(_, foe)| foe.is_awake())),
            goal: self.goal(holdings),
            threats: self.threats(),
            gains: self
                .feedback
                .wilds
                .gains
                .iter()
                .filter_map(|it| self.gain(holdings, it))
                .collect(),
            healed: self.latest_healing(ActorId::Player),
            hint: guidance.hint.clone(),
        })
    }

    fn text(&self, text: WildsText) -> &'a str {
        self.game.rules.strings.get(text.id())
    }

    fn filled(&self, text: WildsText, name: &str, value: u32) -> String {
        self.game.rules.strings.fill(text.id(), &[(name, &value.to_string())])
    }

    fn latest_healing(&self, whom: ActorId) -> Option<(u32, f32)> {
        self.feedback.wilds.flourishes.iter().rev().find_map(|(tick, it)| match *it {
            Flourish::Healed { who, amount } if who == whom => {
                Some((amount, self.age(*tick) as f32))
            }
            _ => None,
        })
    }

    fn member(
        &self,
        holdings: Holdings<'a>,
        (species, body): (&Id<Species>, &Enemy),
    ) -> Option<Member<'a>> {
        let (creature, form) = holdings.creature(species)?;
        let is_buff =
            |it: &Condition| matches!(it.kind, ConditionKind::Buff { is_raised: true, .. });
        let hurt =
            self.feedback.wilds.last_struck(body.id).filter(|_| self.options.hud.has_flashes);
        Some(Member {
            name: self.name_of(body),
            level: creature.level,
            portrait: self.texture_set.get(&form.icon),
            colour: self.element(Some(&holdings.rules.monsters[&body.kind].element)).colour,
            left: body.fighter.health_left() as f32,
            hurt_age: hurt.map(|tick| self.age(tick) as f32),
            healed_age: self.latest_healing(body.id).map(|(_, age)| age),
            is_buffed: body.fighter.conditions.iter().any(is_buff),
            is_ailing: !body.fighter.conditions.iter().all(is_buff),
        })
    }

    fn snared(&self) -> Option<&'a Enemy> {
        self.game.room_state().enemies.iter().filter(|it| it.is_snared()).max_by_key(|it| it.ticks)
    }

    fn dial(&self, holdings: Holdings, aimed: Option<&Enemy>) -> Option<Dial> {
        if let Some(snared) = aimed.filter(|it| it.is_snared()).or(self.snared()) {
            let (done, count, jolt) = self.struggles(snared)?;
            return Some(Dial::Struggle { done, count, jolt: jolt as f32 });
        }
        let chance = self.game.bind_chance(aimed?).filter(|&it| it > 0 && holdings.snares() > 0)?;
        Some(Dial::Chance(chance as f32 / WHOLE as f32, tone_of(chance, holdings)))
    }

    /// The creature that is aimed at, or else one in a snare, or else the last that was aimed at or
    /// hit. A boss that is awake has a gauge of its own.
    fn focus(&self, holdings: Holdings<'a>, aimed: Option<&'a Enemy>) -> Option<Focus<'a>> {
        let earlier = || {
            let (tick, who) = self.feedback.wilds.noticed?;
            Some((self.game.room_state().enemy(who)?, self.age(tick) as f32))
        };
        let Some((foe, age)) = aimed.or(self.snared()).map(|it| (it, 0.0)).or_else(earlier) else {
            return self.camp_focus(holdings);
        };
        if self.game.boss().is_some_and(|boss| boss.id == foe.id) {
            return None;
        }
        let form = holdings.wilds.form(&foe.kind);
        let is_known = form.is_none_or(|it| holdings.codex_state(it) > CodexState::Unknown);
        let name = if is_known { self.name_of(foe) } else { self.text(WildsText::HudUnknown) };
        Some(Focus {
            left: Some(foe.fighter.health_left() as f32),
            notes: self.notes(holdings, foe, form),
            is_hit: self.feedback.hits.last().is_some_and(|(_, hit)| hit.enemy == foe.id),
            age,
            ..self.named(foe, name, foe.wildness.level)
        })
    }

    fn named(&self, body: &Enemy, name: &str, level: u32) -> Focus<'a> {
        Focus {
            name: format!("{name}  {}", self.filled(WildsText::HudLevel, "level", level)),
            element: Some(self.element(Some(&self.game.rules.monsters[&body.kind].element))),
            ..Focus::default()
        }
    }

    fn grade(&self, holdings: Holdings, form: &CreatureForm) -> (String, Tone) {
        let grade = holdings.wilds.grade_of(form);
        (holdings.rules.strings.get(&grade.name).to_owned(), Tone::Own(grade.colour))
    }

    /// A foe's grade, what binding it would give, and the chance of that.
    fn notes(
        &self,
        holdings: Holdings,
        foe: &Enemy,
        form: Option<&CreatureForm>,
    ) -> Vec<(String, Tone)> {
        let note = |text: WildsText, tone| (self.text(text).to_owned(), tone);
        let (Some(form), Some(chance)) = (form, self.game.bind_chance(foe)) else {
            let is_alive = foe.fighter.health > 0;
            return Vec::from_iter(is_alive.then(|| note(WildsText::HudUnbindable, Tone::Plain)));
        };
        let prize = match holdings.catch(form, foe.wildness.level) {
            Gain::Shards(..) if holdings.codex_state(form) < CodexState::Recorded => {
                note(WildsText::HudNewForm, Tone::Notable)
            }
            Gain::Shards(_, count) => {
                (self.filled(WildsText::HudOwned, "count", count), Tone::Plain)
            }
            _ => note(WildsText::HudNew, Tone::Notable),
        };
        let odds = match (foe.is_snared(), holdings.snares()) {
            (true, _) => note(WildsText::HudBinding, Tone::Notable),
            (false, snares) => (
                self.filled(WildsText::HudChance, "percent", chance * 100 / WHOLE),
                if snares == 0 { Tone::Bad } else { tone_of(chance, holdings) },
            ),
        };
        vec![self.grade(holdings, form), prize, odds]
    }

    fn camp_focus(&self, holdings: Holdings<'a>) -> Option<Focus<'a>> {
        // A station within reach is named by its prompt.
        let is_prompted = || matches!(self.game.usable(), Some((Usable::Station(_), _)));
        match holdings.is_in_camp.then(|| aim::camp_sight(self.game))?? {
            CampSight::Station(_) if is_prompted() => None,
            CampSight::Station(station) => Some(Focus {
                name: self.text(station_name(station)).to_owned(),
                ..Focus::default()
            }),
            CampSight::Friend(body) => {
                let (creature, form) =
                    holdings.creature(&holdings.wilds.form(&body.kind)?.species_id)?;
                let role = (holdings.rules.strings.get(form.role.name()).to_owned(), Tone::Plain);
                let notes = vec![self.grade(holdings, form), role];
                Some(Focus { notes, ..self.named(body, self.name_of(body), creature.level) })
            }
        }
    }

    fn herald(&self) -> Option<state::Herald<'a>> {
        let feedback = self.feedback;
        let (herald, began, seconds) = feedback.wilds.heralds.current()?;
        let age = self.age(began) as f32;
        Some(state::Herald {
            heading: &herald.heading,
            line: &herald.line,
            picture: herald.picture.as_ref().and_then(|name| self.texture_set.get(name)),
            colour: herald.colour,
            age,
            remaining: seconds - age,
        })
    }

    fn gain(&self, holdings: Holdings, (tick, gain): &(u64, Gain)) -> Option<state::Gain> {
        let (rules, wilds, strings) = (holdings.rules, holdings.wilds, &holdings.rules.strings);
        let (picture, name, amount) = match gain {
            Gain::Currency(id, amount) => {
                let name = strings.get(wilds.currency_names.get(id)?);
                (&rules.currencies.get(id)?.icon, name.to_owned(), amount)
            }
            Gain::Item(id, amount) => {
                let item = rules.items.get(id)?;
                (&item.picture, strings.get(&item.name).to_owned(), amount)
            }
            Gain::Shards(species, amount) => {
                let form = wilds.form(wilds.species.get(species)?.forms.first()?)?;
                let name = strings.get(&rules.monsters[&form.monster_id].name);
                let name = strings.fill(WildsText::Shards.id(), &[("species", name)]);
                (&wilds.field.shard_picture, name, amount)
            }
            Gain::Creature(..) => return None,
        };
        let (icon, age) = (self.texture_set.get(picture), self.age(*tick) as f32);
        Some(state::Gain { icon, name, amount: *amount, age })
    }
}

fn tone_of(chance: u32, holdings: Holdings) -> Tone {
    if chance >= holdings.wilds.field.good_chance { Tone::Good } else { Tone::Plain }
}
