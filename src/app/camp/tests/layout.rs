//! Every entry of every screen, at the smallest size, a tall one, a wide one and the largest.

use super::*;
use crate::app::camp::pages::{Builder, TABS};
use crate::app::camp::{Host, Place, Screens};
use crate::rules::text::Language;
use crate::scene::Fill;
use crate::ui::camp::Spot;

const SIZES: [[u32; 2]; 5] = [[640, 480], [720, 1280], [1280, 720], [3440, 900], [7680, 4320]];

/// Checks that no line is cut short or touches another, and that all of them can be scrolled to.
#[track_caller]
fn assert_sound(screens: &mut Screens, host: &Host) {
    let layout = screens.lay_out(host).unwrap();
    reading::assert_legible(&layout.quads, host.size);
    let lines = reading::lines(&layout.quads);
    for line in &lines {
        assert!(!line.text.contains(['…', '{']), "{line:?} in {}", host.size);
        assert!(!line.text.contains("camp_"), "{line:?}");
    }
    let is_stamp = |quad: &&Quad| matches!(quad.fill, Fill::Stamp(_));
    let mut above = layout.quads.iter().skip_while(|quad| !is_stamp(quad));
    assert!(above.all(|quad| !matches!(quad.fill, Fill::Picture { .. })));
    if screens.moment.is_some() {
        return;
    }
    let selected = Spot::Entry(screens.places[screens.tab].number);
    let has_entries = screens.places[screens.tab].key.is_some();
    assert_eq!(layout.spots.iter().any(|(spot, _)| *spot == selected), has_entries);
    for (index, (spot, [low, high])) in layout.spots.iter().enumerate() {
        assert!(low.min_element() >= 0.0 && high.cmple(host.size.as_vec2()).all(), "{spot:?}");
        for (other, corners) in &layout.spots[..index] {
            let overlaps = low.max(corners[0]).cmplt(high.min(corners[1])).all();
            assert!(!overlaps, "{spot:?} and {other:?} in {}", host.size);
        }
        // A line that begins in an entry, a choice or the button ends in it.
        let is_box = matches!(spot, Spot::Entry(_) | Spot::Choice(_) | Spot::Deed);
        for line in lines
            .iter()
            .filter(|line| is_box && line.low.cmpge(*low).all() && line.low.cmplt(*high).all())
        {
            assert!(line.high.cmple(*high).all(), "{line:?} in {spot:?} in {}", host.size);
        }
    }
}

fn check_every_entry(mut playthrough: Playthrough, language: Language) {
    playthrough.set_language(language).unwrap();
    for (size, is_on_pad) in SIZES.into_iter().zip([false, true].into_iter().cycle()) {
        let host =
            Host { playthrough: &mut playthrough, size: size.into(), is_on_pad, is_smooth: true };
        let builder = Builder::new(host.playthrough).unwrap();
        for (tab, page) in TABS.iter().map(|tab| (tab.page)(builder)).enumerate() {
            let mut screens = Screens { tab, ..Screens::default() };
            assert_sound(&mut screens, &host);
            for topic in &page.topics {
                for chosen in 0..(topic.card)(0).detail.choices.len().max(1) {
                    screens.places[tab] =
                        Place { key: Some(topic.key.clone()), chosen, ..Place::default() };
                    assert_sound(&mut screens, &host);
                }
            }
        }
    }
}

/// Every species in its last form, every entry Studied, and a purse that could not be fuller.
fn complete_profile() -> Playthrough {
    let mut playthrough = stocked_profile();
    let game = playthrough.game_mut();
    let (wilds, profile) =
        (game.rules.wilds.as_ref().unwrap(), game.state.profile.as_mut().unwrap());
    for form in &wilds.forms {
        let creature =
            Creature { rank: 5, ..Creature::new(form.monster_id.clone(), wilds.level_cap(form)) };
        profile.creatures.insert(form.species_id.clone(), creature);
        let entry = profile.codex.entry(form.monster_id.clone()).or_default();
        (entry.is_recorded, entry.meetings) = (true, 99);
    }
    profile.satchel.extend(wilds.keepsakes.iter().map(|(id, it)| (id.clone(), it.stack_max)));
    game.state
        .inventory
        .purse
        .extend(game.rules.currencies.iter().map(|(id, it)| (id.clone(), it.capacity)));
    playthrough
}

#[test]
fn every_entry_fits_in_english() {
    for profile in [new_profile, stocked_profile, complete_profile] {
        check_every_entry(profile(), Language::EN);
    }
}

#[test]
fn every_entry_fits_in_korean() {
    for profile in [new_profile, stocked_profile, complete_profile] {
        check_every_entry(profile(), Language::KO);
    }
}

#[test]
fn every_moment_and_notice_fits() {
    for language in [Language::EN, Language::KO] {
        let mut playthrough = stocked_profile();
        playthrough.set_language(language).unwrap();
        let mut host = Host {
            playthrough: &mut playthrough,
            size: UVec2::ONE,
            is_on_pad: false,
            is_smooth: true,
        };
        let errands = [
            (0, "hound", 0, false),
            (1, "25%", 0, true),
            (2, "hound", 2, true),
            (2, "hound", 2, false),
            (3, "the gift", 0, true),
            (3, "awakening_bundle", 0, true),
            (5, "jelly", 0, true),
        ];
        for (tab, key, chosen, is_moment) in errands {
            let mut screens = Screens { tab, ..Screens::default() };
            screens.places[tab] = Place { key: Some(key.to_owned()), chosen, ..Place::default() };
            screens.run_errand(&mut host).unwrap();
            assert_eq!(
                (screens.moment.is_some(), screens.notice.is_some()),
                (is_moment, !is_moment)
            );
            (0..if is_moment { 240 } else { 30 }).for_each(|_| screens.tick(&host));
            for size in SIZES {
                host.size = size.into();
                assert_sound(&mut screens, &host);
            }
        }
    }
}
