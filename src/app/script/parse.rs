//! Reading a script's text.

use std::sync::Arc;

use super::{BUTTON_NAMES, Line, RULES, Script, Step, VERSION, orders};
use crate::game::{Angle, Command, TICKS_PER_SECOND};
use crate::level::Pose;
use crate::level::values::{keyword, whole_number};
use crate::rules::{Campaign, Difficulty};
use crate::source::{Diagnostic, Piece, Report, Severity, Source, nearest, quoted, unknown_word};

/// The longest script: enough for any recording, but a headless run never seems to hang.
const MAX_HOURS: u64 = 48;
const MAX_TICKS: u64 = MAX_HOURS * 3600 * TICKS_PER_SECOND as u64;
const MAX_DEGREES: f64 = 1e9;
const DIRECTIVES: [&str; 9] = [
    "@version",
    "@campaign",
    "@stage",
    "@seed",
    "@difficulty",
    "@enemies",
    "@room",
    "@pose",
    "@rules",
];
/// Each of the first release's recordings has all of these, and no `@rules`.
const FIRST_RECORDINGS_HAVE: [&str; 5] = ["@version", "@seed", "@difficulty", "@room", "@pose"];

pub(super) fn script(source: &Arc<Source>, report: &mut Report) -> Script {
    let mut script = Script::default();
    let mut directives: Vec<Piece> = Vec::new();
    let mut total_ticks = 0;
    for line in source.lines().map(Piece::without_comment).filter(|line| !line.is_empty()) {
        let (first, rest) = line.first_word();
        if first.text.starts_with('@') {
            let outcome = check_order(first, &directives, &script)
                .and_then(|()| directive(first, rest, &mut script));
            directives.extend(report.keep(outcome).map(|()| first));
        } else if let Some(order) = orders::parse(line) {
            script.lines.extend(report.keep(order).map(|order| Line::Order(order, line.into())));
        } else if let Some(step) = step(first, rest, report) {
            total_ticks += u64::from(step.ticks);
            script.lines.push(Line::Inputs(step));
        }
        if total_ticks > MAX_TICKS {
            let message = format!(
                "the script is longer than the limit of {MAX_TICKS} ticks, or {MAX_HOURS} hours"
            );
            report.add(
                Diagnostic::error("script-too-long", message).at(first, "it passes the limit here"),
            );
        }
        if total_ticks > MAX_TICKS || report.is_full(Severity::Error) {
            break;
        }
    }
    if FIRST_RECORDINGS_HAVE.iter().all(|name| directives.iter().any(|it| it.text == *name)) {
        script.rules.get_or_insert(1);
    }
    script
}

fn check_order(name: Piece, earlier: &[Piece], script: &Script) -> Result<(), Diagnostic> {
    let fault = |problem: &str| {
        Diagnostic::error("bad-directive", format!("{} {problem}", quoted(name.text))).at(name, "")
    };
    if let Some(&first) = earlier.iter().find(|other| other.text == name.text) {
        return Err(fault("is given twice").at(first, "first given here"));
    }
    if !script.lines.is_empty() {
        return Err(fault("comes after the first input").help("move it to the top"));
    }
    Ok(())
}

fn directive(name: Piece, value: Piece, script: &mut Script) -> Result<(), Diagnostic> {
    let bad_value = |cause: &str| Diagnostic::error("bad-directive", cause).at(value, "");
    match name.text {
        "@version" => {
            if !(1..=VERSION).contains(&whole_number(value, "version")?) {
                let fault = bad_value(&format!("this cub3d reads scripts of version {VERSION}"));
                return Err(fault.help("play it with a newer cub3d"));
            }
        }
        "@rules" => match whole_number(value, "number of the rules")? {
            rules @ 1..=RULES => script.rules = Some(rules),
            _ => {
                let fault = bad_value(&format!("this cub3d plays by rules 1 to {RULES}"));
                return Err(fault.help("play it with a newer cub3d"));
            }
        },
        "@seed" => {
            script.seed = Some(
                value
                    .text
                    .parse()
                    .map_err(|_| bad_value("the seed must be a whole number below 2^64"))?,
            )
        }
        "@campaign" => script.campaign = Some(keyword(value, "campaign", &Campaign::NAMES)?),
        "@stage" => script.stage = Some((whole_number(value, "stage's number")?, value.into())),
        "@difficulty" => {
            script.difficulty = Some(keyword(value, "difficulty", &Difficulty::NAMES)?)
        }
        "@enemies" => {
            script.has_enemies = Some(keyword(value, "setting", &[("on", true), ("off", false)])?)
        }
        "@room" => script.room = Some((whole_number(value, "room's id")? as usize, value.into())),
        "@pose" => {
            script.pose =
                Some((Pose::parse(value.text).map_err(|cause| bad_value(&cause))?, value.into()))
        }
        _ => return Err(unknown_word("directive", name, DIRECTIVES.into_iter())),
    }
    Ok(())
}

fn step(count: Piece, inputs: Piece, report: &mut Report) -> Option<Step> {
    let ticks = whole_number(count, "tick count").and_then(|ticks| match ticks {
        0 => Err(Diagnostic::error("bad-number", "the tick count must be above 0").at(count, "")),
        _ => Ok(ticks),
    });
    let ticks = report.keep(ticks.map_err(|fault| {
        let fault = fault.note("a line is a tick count and then inputs, such as `45 forward run`");
        match nearest(count.text, orders::names()) {
            Some(order) => fault.help(format!("did you mean the order `{order}`?")),
            None => fault,
        }
    }))?;
    let mut command = Command::default();
    for word in inputs.words() {
        report.keep(input(word, &mut command))?;
    }
    Some(Step { ticks, command })
}

fn input(word: Piece, command: &mut Command) -> Result<(), Diagnostic> {
    let (name, value) =
        word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)));
    let fault = |problem: &str| {
        Diagnostic::error("bad-input", format!("`{}` {problem}", name.text)).at(word, "")
    };
    let button = BUTTON_NAMES.iter().find(|(known, _)| *known == name.text);
    match (name.text, button, value) {
        (_, Some(&(_, button)), None) => command.buttons.press(button),
        ("wait", _, None) => {}
        ("wait", _, Some(_)) | (_, Some(_), Some(_)) => return Err(fault("takes no value")),
        ("turn" | "look" | "weapon", _, None) => {
            return Err(fault("needs a value")
                .help(format!("write it like `{}=2`, with no spaces", name.text)));
        }
        ("turn" | "look", _, Some(value)) => {
            let angle = if name.text == "turn" { &mut command.turn } else { &mut command.look };
            let total = value.text.parse().map(|degrees: f64| degrees + angle.degrees());
            let total = total.ok().filter(|total| total.abs() <= MAX_DEGREES);
            *angle = Angle::from_degrees(
                total.ok_or_else(|| fault("takes a number of degrees, up to a billion"))?,
            );
        }
        ("weapon", _, Some(value)) => match whole_number(value, "weapon")? {
            slot @ 1..=9 => command.weapon = Some(slot as u8),
            _ => return Err(fault("takes a number from 1 to 9")),
        },
        _ => {
            let others = ["weapon", "turn", "look", "wait"];
            return Err(unknown_word(
                "input",
                name,
                BUTTON_NAMES.map(|(name, _)| name).into_iter().chain(others),
            ));
        }
    }
    Ok(())
}
