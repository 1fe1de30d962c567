use glam::UVec2;

use super::state::*;
use crate::content::Ruleset;
use crate::rules::text::{Language, Strings, WildsText};
use crate::ui::hud::tests::{busy, calm, tutorial};
use crate::ui::hud::{HudOptions, hud};
use crate::ui::hud_state::{Condition, Element, Hint, HudState};
use crate::ui::palette::MOSS;
use crate::ui::reading::{assert_legible, lines, spells};

const HINTS: [WildsText; 13] = {
    use WildsText::*;
    [
        HintWeaken,
        HintSnare,
        HintSend,
        HintSetOut,
        HintGrow,
        HintRestock,
        HintJournal,
        HintCamp,
        HintDodge,
        HintJump,
        HintDuck,
        HintBrace,
        HintTide,
    ]
};

fn member(name: &str, left: f32) -> Member<'_> {
    let (portrait, hurt_age, healed_age) = (Some(5), None, None);
    let (is_buffed, is_ailing) = (false, true);
    Member {
        name,
        level: 20,
        portrait,
        colour: [9; 3],
        left,
        hurt_age,
        healed_age,
        is_buffed,
        is_ailing,
    }
}

/// Everything at once, with the longest names that there are.
fn crowded(strings: &Strings, coins: usize, hint: WildsText) -> WildsHud<'_> {
    let (name, stock) = (strings.get("thunderhorn"), |amount| Stock { icon: Some(4), amount });
    let note = |id: &str| (strings.fill(id, &[("count", "50"), ("percent", "95")]), Tone::Plain);
    let gain = |_| Gain { icon: Some(4), name: format!("{name} shards"), amount: 1200, age: 1.0 };
    WildsHud {
        signs: 9,
        purse: (0..coins).map(|_| stock(999_999)).collect(),
        snares: Some(stock(99)),
        snare_control: Some(strings.get("control_mouse_right").to_owned()),
        party: [1.0, 0.2, 0.0].map(|left| member(name, left)).into(),
        reminder: Some((strings.get("control_mouse_middle").to_owned(), strings.get("hud_send"))),
        focus: Some(Focus {
            name: format!("{name}  Lv 20"),
            element: Some(Element { name: strings.get("element_gloom"), colour: [9; 3] }),
            left: Some(0.5),
            notes: ["grade_legendary", "hud_owned", "hud_chance"].map(note).into(),
            is_hit: true,
            age: 0.0,
        }),
        dial: Some(Dial::Struggle { done: 1, count: 3, jolt: 0.5 }),
        herald: Some(Herald {
            heading: strings.get("news_hidden"),
            line: strings.get("news_waits"),
            picture: Some(5),
            colour: [200; 3],
            age: 1.0,
            remaining: 1.0,
        }),
        story: None,
        goal: Some(strings.fill("goal_open", &[("place", strings.get("foundry"))])),
        threats: vec![Threat { bearing: None, colour: [200; 3] }],
        gains: (0..9).map(gain).collect(),
        healed: Some((120, 0.2)),
        hint: Some(Hint {
            control: Some(strings.get("control_mouse_middle").to_owned()),
            text: strings.get(hint.id()).to_owned(),
        }),
    }
}

#[test]
fn no_text_leaves_the_picture_or_touches_other_text_at_any_size_in_either_language() {
    let (level, ruleset) = (tutorial(), Ruleset::wilds());
    let sizes = [[640, 360], [640, 480], [480, 800], [1280, 720], [2560, 1080]];
    let zoomed = sizes.into_iter().flat_map(|it| [0.5, 1.0, 1.3, 1.5].map(|zoom| (it, zoom)));
    for language in [Language::EN, Language::KO] {
        let strings = &ruleset.in_language(language).unwrap().rules.strings;
        let poison =
            |_| Condition { name: strings.get("status_poison"), is_harmful: true, left: 1.0 };
        for (picture, size) in zoomed.clone().chain([([320, 200], 1.0), ([7680, 4320], 1.0)]) {
            for coins in [1, 3] {
                let wilds = Some(crowded(strings, coins, WildsText::HintCamp));
                let mut state =
                    HudState { wilds, conditions: (0..9).map(poison).collect(), ..busy(&level) };
                // The camp, with its whole purse, has no boss.
                state.boss = state.boss.filter(|_| coins == 1);
                let options = HudOptions { size, ..HudOptions::default() };
                assert_legible(&hud(&state, strings, picture.into(), options), picture.into());
            }
        }
    }
}

#[test]
fn at_640_by_480_every_hint_and_name_is_whole() {
    let (level, ruleset) = (tutorial(), Ruleset::wilds());
    for language in [Language::EN, Language::KO] {
        let strings = &ruleset.in_language(language).unwrap().rules.strings;
        for hint in HINTS {
            let state = HudState { wilds: Some(crowded(strings, 3, hint)), ..calm(&level) };
            let quads = hud(&state, strings, UVec2::new(640, 480), HudOptions::default());
            let all: String = lines(&quads).into_iter().map(|line| line.text).collect();
            assert!(all.contains(&strings.get(hint.id()).replace(' ', "")), "{hint:?}");
            assert!(
                ["thunderhorn", "news_hidden"].iter().all(|id| spells(&quads, strings.get(id)))
            );
        }
    }
}

#[test]
fn every_story_and_goal_is_whole_and_clear_of_the_rest() {
    let (level, ruleset) = (tutorial(), Ruleset::wilds());
    let chapters = ruleset.rules.wilds.as_ref().unwrap().chapters.values();
    let pairs =
        chapters.flat_map(|it| [[&*it.story, &it.key_goal], [&it.aftermath, &it.guardian_goal]]);
    for ids in pairs.chain([["story_prologue", "goal_exit"]]) {
        for language in [Language::EN, Language::KO] {
            let strings = &ruleset.in_language(language).unwrap().rules.strings;
            let [text, goal] = ids.map(|id| strings.get(id));
            for size in [[640, 480], [1280, 720], [3840, 2160]].map(UVec2::from) {
                let story =
                    Some(Story { heading: strings.get("foundry"), text, age: 1.0, remaining: 1.0 });
                let rest = crowded(strings, 3, WildsText::HintSetOut);
                let wilds = WildsHud { story, goal: Some(goal.to_owned()), herald: None, ..rest };
                let state = HudState { wilds: Some(wilds), ..calm(&level) };
                let quads = hud(&state, strings, size, HudOptions::default());
                assert_legible(&quads, size);
                let all: String = lines(&quads).into_iter().map(|line| line.text).collect();
                assert!(
                    [text, goal].iter().all(|it| all.contains(&it.replace(' ', ""))),
                    "{ids:?} {size}"
                );
            }
        }
    }
}

#[test]
fn a_members_bar_is_as_long_as_its_health() {
    let level = tutorial();
    let length = |left| {
        let wilds = Some(WildsHud { party: vec![member("Nipper", left)], ..WildsHud::default() });
        let state = HudState { wilds, ..calm(&level) };
        let quads = hud(&state, &Strings::default(), UVec2::new(640, 480), HudOptions::default());
        quads.iter().find(|quad| quad.colour == MOSS).map(|bar| bar.high.x - bar.low.x)
    };
    let full = length(1.0).unwrap();
    assert_eq!([0.0, 0.75].map(length), [None, Some((full * 0.75).ceil())]);
}
