//! The missions of this day and this week. They pay by themselves, so there is no button.

use super::words::{out_of, share, tag};
use super::{Builder, Page, Text};
use crate::game::wilds::MissionProgress;
use crate::rules::Id;
use crate::rules::wilds::{Cycle, Mission, MissionGoal};
use crate::ui::camp::{Block, Detail, Entry, Good, Group, Mark, Picture, Tone};

impl<'a> Builder<'a> {
    pub(super) fn missions(self) -> Page<'a> {
        let mut page = Page::default();
        for (cycle, heading) in [(Cycle::Daily, Text::Daily), (Cycle::Weekly, Text::Weekly)] {
            page.begin(Group { note: self.renewal(cycle), ..self.group(heading) });
            for (mission, progress) in self.held.missions(cycle) {
                let amount = out_of(progress.count, mission.goal_count);
                let entry = Entry {
                    picture: self.target(mission),
                    title: self.mission_name(mission),
                    subtitle: if progress.is_paid { self.text(Text::Paid) } else { String::new() },
                    figure: Some(Good { amount, ..Good::default() }),
                    progress: Some(share(progress.count, mission.goal_count)),
                    mark: if progress.is_paid { Mark::Done } else { Mark::None },
                    ..Entry::default()
                };
                let card = move |_| self.mission_detail(mission, progress, heading).into();
                page.add(mission.mission_id.as_str(), entry, card);
            }
        }
        page
    }

    fn mission_name(self, mission: &Mission) -> String {
        self.rules.strings.fill(&mission.name, &[("count", &mission.goal_count.to_string())])
    }

    /// A picture of what a mission counts. For one that counts anything, it is the means to do it.
    fn target(self, mission: &Mission) -> Picture {
        let id = mission.target_id.as_str();
        let creature = || self.wilds.form(&Id::new(id)).map(|form| self.likeness(form));
        let found = match mission.goal {
            MissionGoal::Collect => {
                self.rules.items.get(&Id::new(id)).map(|it| self.picture(&it.picture))
            }
            MissionGoal::Clear => {
                let any = || self.wilds.regions.values().min_by_key(|region| region.order);
                let region = self.wilds.regions.get(&Id::new(id)).or_else(any);
                region.map(|region| self.postcard(&region.background))
            }
            MissionGoal::Defeat => creature().or_else(|| {
                let mut pictures = self.rules.weapons.iter().map(|(id, _)| self.weapon(id).picture);
                pictures.find(|picture| *picture != Picture::None)
            }),
            MissionGoal::Sight | MissionGoal::Bind => creature(),
        };
        found.unwrap_or_else(|| self.item_picture(&self.wilds.collection.snare_item))
    }

    fn mission_detail(self, mission: &Mission, progress: &MissionProgress, cycle: Text) -> Detail {
        let gauge = Block::Gauge {
            name: self.text(Text::Progress),
            figure: out_of(progress.count, mission.goal_count),
            share: share(progress.count, mission.goal_count),
        };
        let pay = match progress.is_paid {
            true => Block::Text(self.text(Text::AboutPaid), Tone::Good),
            false => self.remark(Text::AboutPay),
        };
        Detail {
            picture: self.target(mission),
            title: self.mission_name(mission),
            tags: vec![tag(self.text(cycle)), tag(self.renewal(mission.cycle))],
            text: self.text(match mission.goal {
                MissionGoal::Sight => Text::GoalSight,
                MissionGoal::Bind => Text::HowToBind,
                MissionGoal::Defeat => Text::GoalDefeat,
                MissionGoal::Collect => Text::GoalCollect,
                MissionGoal::Clear => Text::GoalClear,
            }),
            blocks: vec![
                gauge,
                self.heading(Text::Reward),
                self.rewards(&mission.reward_group_id),
                pay,
            ],
            ..Detail::default()
        }
    }
}
