//! What a player can do between ticks, from a screen or a script, and why that may be refused.

use std::fmt;

use super::{Holdings, Ledger, Need, Subject, needs};
use crate::game::{Event, Game, Status};
use crate::rules::wilds::{ShopSlot, Species};
use crate::rules::{Id, Region, Skill};
use crate::source::quoted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// Tells the game the time, in seconds since 1970 began.
    Clock(u64),
    /// Puts a creature in the party.
    Lead(Id<Species>),
    /// Takes a creature out of the party.
    Rest(Id<Species>),
    Level(Id<Species>),
    Train(Id<Species>, Id<Skill>),
    Awaken(Id<Species>),
    Resonate(Id<Species>),
    Buy(Id<ShopSlot>),
    /// Collects the codex's reward for this per cent.
    Claim(u32),
    /// Collects today's gift from a pass.
    Gift,
    Dispatch(Id<Species>, Id<Region>),
    Recall(Id<Species>),
    /// Leaves the camp for the stage with this number.
    Travel(u32),
    /// Goes back to camp, or plays on there after winning.
    Camp,
    /// Rises again after death, where the room was entered.
    Retry,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    NotWilds,
    /// The tables have no such thing. Only a script can ask for one.
    Unknown {
        what: &'static str,
        id: String,
    },
    /// A cost or a requirement is not met.
    Lacks(Need),
    NotInCamp,
    AlreadyInCamp,
    NotDead,
    NotOwned,
    InParty,
    NotInParty,
    PartyFull,
    Away,
    NotAway,
    TooManyAway,
    AtCap,
    LastForm,
    NotInStock,
    SoldOut,
    NoRoom,
    NoPass,
    AlreadyClaimed,
}

impl Order {
    /// The creature that it is about.
    pub(crate) fn species(&self) -> Option<&Id<Species>> {
        use Order::*;
        match self {
            Lead(it) | Rest(it) | Level(it) | Awaken(it) | Resonate(it) | Recall(it) => Some(it),
            Train(it, _) | Dispatch(it, _) => Some(it),
            Clock(_) | Buy(_) | Claim(_) | Gift | Travel(_) | Camp | Retry => None,
        }
    }

    pub(crate) fn needs_camp(&self) -> bool {
        !matches!(self, Self::Clock(_) | Self::Camp | Self::Retry)
    }
}

impl Refusal {
    pub(super) fn unknown(what: &'static str, id: &str) -> Self {
        Self::Unknown { what, id: id.to_owned() }
    }

    pub(super) fn when(self, is_so: bool) -> Result<(), Self> {
        if is_so { Err(self) } else { Ok(()) }
    }
}

impl Holdings<'_> {
    /// What an order needs, met or not. It fails only if no amount of anything would help. It gives
    /// the same answer away from camp, so that the player can plan there.
    pub(crate) fn quote(self, order: &Order) -> Result<Vec<Need>, Refusal> {
        let species = order.species();
        species.map(|species| self.owned_or_refused(species)).transpose()?;
        let is_away = species.is_some_and(|it| self.profile.expeditions.contains_key(it));
        let is_in_party = species.is_some_and(|it| self.is_in_party(it));
        let free = |allowed: Result<(), Refusal>| allowed.map(|()| Vec::new());
        let needs = match order {
            Order::Clock(_) | Order::Camp | Order::Retry => Ok(Vec::new()),
            Order::Lead(_) => free(
                (Refusal::InParty.when(is_in_party))
                    .and(Refusal::Away.when(is_away))
                    .and(Refusal::PartyFull.when(self.is_party_full())),
            ),
            Order::Rest(_) => free(Refusal::NotInParty.when(!is_in_party)),
            Order::Recall(_) => free(Refusal::NotAway.when(!is_away)),
            Order::Level(_) | Order::Train(..) | Order::Awaken(_) | Order::Resonate(_) => {
                self.growth(order).map(|(_, needs)| needs)
            }
            Order::Buy(slot) => self.quote_purchase(slot),
            Order::Claim(percent) => self.quote_claim(*percent),
            Order::Gift => self.quote_gift(),
            Order::Dispatch(species, region) => self.quote_dispatch(species, region),
            Order::Travel(stage) => self.quote_travel(*stage),
        };
        needs.map(needs::combined)
    }

    /// What an order would use up if it were given now, or else why it would be refused.
    pub(crate) fn allows(self, order: &Order) -> Result<Vec<Need>, Refusal> {
        let needs = self.quote(order)?;
        Refusal::NotInCamp.when(order.needs_camp() && !self.is_in_camp)?;
        match needs.iter().find(|need| !need.is_met()) {
            Some(lacking) => Err(Refusal::Lacks(lacking.clone())),
            None => Ok(needs),
        }
    }
}

impl Game {
    /// Carries out an order whole, or changes nothing.
    pub(crate) fn order(&mut self, order: &Order) -> Result<Vec<Event>, Refusal> {
        let needs = self.holdings().ok_or(Refusal::NotWilds)?.allows(order)?;
        match order {
            Order::Travel(stage) => return Ok(vec![Event::Left(*stage)]),
            Order::Camp => return self.return_to_camp(),
            Order::Retry => Refusal::NotDead.when(self.state.status != Status::Dead)?,
            _ => {}
        }
        let mut outcome = Ok(());
        let mut events = self.with_ledger(|ledger| {
            outcome = ledger.carry_out(order);
            needs.iter().filter(|_| outcome.is_ok()).for_each(|need| ledger.spend(need));
        });
        match order {
            Order::Clock(_) => {}
            Order::Retry => events.push(self.rise_again()),
            _ => self.muster(),
        }
        outcome.map(|()| events)
    }
}

impl Ledger<'_> {
    fn carry_out(&mut self, order: &Order) -> Result<(), Refusal> {
        match order {
            Order::Clock(now) => self.set_clock(*now),
            Order::Lead(species) => {
                self.profile.party.retain(|member| member != species);
                self.profile.party.push(species.clone());
            }
            Order::Rest(species) => self.profile.party.retain(|member| member != species),
            Order::Level(it) | Order::Train(it, _) | Order::Awaken(it) | Order::Resonate(it) => {
                self.grow(it, order)?
            }
            Order::Buy(slot) => self.buy(slot),
            Order::Claim(percent) => self.claim(*percent)?,
            Order::Gift => self.collect_gift(),
            Order::Dispatch(species, region) => self.dispatch(species, region),
            Order::Recall(species) => self.recall(species),
            Order::Travel(_) | Order::Camp | Order::Retry => {}
        }
        Ok(())
    }
}

/// The cause in English, for the errors of scripts.
impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Unknown { what, id } => {
                return write!(formatter, "there is no {what} {}", quoted(id));
            }
            Self::Lacks(Need { subject, wanted, held, .. }) => {
                let what = match subject {
                    Subject::Currency(id) => format!("{wanted} of {id:?}, and there is {held}"),
                    Subject::Item(id) => format!("{wanted} of {id:?}, and there is {held}"),
                    Subject::Shards(id) => {
                        format!("{wanted} shards of {id:?}, and there is {held}")
                    }
                    Subject::Level => format!("level {wanted}, and not {held}"),
                    Subject::Completion => {
                        format!("{wanted}% of the codex, and {held}% is recorded")
                    }
                    Subject::Codex(state) => format!("an entry of the codex that is {state:?}"),
                    Subject::Stage(number) => format!("stage {number} to be cleared"),
                    Subject::Weapon(id) => format!("the weapon {id:?}"),
                };
                return write!(formatter, "it needs {what}");
            }
            Self::NotWilds => "only the campaign `wilds` takes orders",
            Self::NotInCamp => "it can only be done in camp",
            Self::AlreadyInCamp => "the player is in camp already",
            Self::NotDead => "the player is not dead",
            Self::NotOwned => "the player has no creature of that species",
            Self::InParty => "that creature is in the party",
            Self::NotInParty => "that creature is not in the party",
            Self::PartyFull => "the party is full",
            Self::Away => "that creature is on an expedition",
            Self::NotAway => "that creature is not on an expedition",
            Self::TooManyAway => "no more creatures can be away at one time",
            Self::AtCap => "it is as high as that form allows",
            Self::LastForm => "that creature has its last form",
            Self::NotInStock => "the shop does not stock it now",
            Self::SoldOut => "it is sold out",
            Self::NoRoom => "the player cannot carry all of it",
            Self::NoPass => "the player has no pass",
            Self::AlreadyClaimed => "it has been collected already",
        })
    }
}
