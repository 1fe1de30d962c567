//! The cells of `assets/wilds`, read as plain text and without the game's own loader.

use std::collections::BTreeMap;
use std::fs;
use std::sync::LazyLock;

pub(super) const CURRENCIES: [&str; 3] = ["gold", "food", "gems"];

/// Amounts of each of `CURRENCIES`.
pub(super) type Purse = [i64; 3];
pub(super) const NOTHING: Purse = [0; 3];

#[derive(Default)]
struct Sheet {
    fields: Vec<String>,
    rows: Vec<Vec<String>>,
}

static SHEETS: LazyLock<BTreeMap<String, Sheet>> = LazyLock::new(|| {
    let (mut sheets, mut name) = (BTreeMap::<String, Sheet>::new(), String::new());
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/wilds")).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|it| it == "tsv")) {
        for line in fs::read_to_string(path).unwrap().lines() {
            let Some((mark, rest)) = line.split_once('\t') else { continue };
            let mut cells = Vec::from_iter(rest.split('\t').map(str::to_owned));
            if let Some((_, declared)) = mark.split_once(' ') {
                name = declared.split('(').next().unwrap().to_owned();
            }
            let sheet = sheets.entry(name.clone()).or_default();
            // A row that goes on with the one above has no key of its own.
            if let Some(above) = sheet.rows.last().filter(|_| cells[0].is_empty()) {
                cells[0] = above[0].clone();
            }
            match mark {
                ":field" => sheet.fields = cells,
                "" => sheet.rows.push(cells),
                _ => {}
            }
        }
    }
    sheets
});

#[derive(Clone, Copy)]
pub(super) struct Row(&'static Sheet, &'static [String]);

impl Row {
    pub(super) fn text(self, field: &str) -> &'static str {
        let column = self.0.fields.iter().position(|name| name == field).expect(field);
        self.1.get(column).map_or("", String::as_str)
    }

    pub(super) fn number(self, field: &str) -> u32 {
        self.text(field).parse().expect(field)
    }

    /// What cells such as `gold,40` take from the purse.
    pub(super) fn cost(self, fields: &[&str]) -> Purse {
        let costs = fields.iter().map(|field| self.text(field).split_once(',').unwrap());
        sum(costs.map(|(id, amount)| only(id, -amount.parse::<i64>().unwrap())))
    }
}

/// The rows of a table that begin with these cells.
pub(super) fn rows(table: &str, keys: &[&str]) -> Vec<Row> {
    let sheet = &SHEETS[table];
    let rows = sheet.rows.iter().filter(|row| row.iter().zip(keys).all(|(cell, key)| cell == key));
    rows.map(|row| Row(sheet, row)).collect()
}

#[track_caller]
pub(super) fn row(table: &str, keys: &[&str]) -> Row {
    rows(table, keys)[0]
}

pub(super) fn constant(set: &str, name: &str) -> u32 {
    row(set, &[name]).number("value")
}

pub(super) fn ticks(set: &str, name: &str) -> u32 {
    (row(set, &[name]).text("value").parse::<f64>().unwrap() * 60.0).round() as u32
}

/// A value times a factor in ten-thousandths, with a half rounded up.
pub(super) fn times(value: u32, factor: u32) -> u32 {
    (f64::from(value) * f64::from(factor) / 1e4).round() as u32
}

pub(super) fn only(currency: &str, amount: i64) -> Purse {
    CURRENCIES.map(|id| if id == currency { amount } else { 0 })
}

pub(super) fn sum(purses: impl IntoIterator<Item = Purse>) -> Purse {
    purses.into_iter().fold(NOTHING, |a, b| [0, 1, 2].map(|index| a[index] + b[index]))
}

pub(super) fn minus(a: Purse, b: Purse) -> Purse {
    sum([a, b.map(|amount| -amount)])
}

/// The currencies in a group of rewards.
pub(super) fn pay(group: &str) -> Purse {
    let entries = rows("RewardEntry", &[group]).into_iter();
    sum(entries.map(|it| only(it.text("reward.currency_id"), it.number("reward.amount").into())))
}

/// How much of an item, or how many shards of a form, a group of rewards has.
pub(super) fn amount_in(group: &str, id: &str) -> u32 {
    let is_it = |it: &Row| [it.text("reward.item_id"), it.text("reward.monster_id")].contains(&id);
    rows("RewardEntry", &[group])
        .into_iter()
        .filter(is_it)
        .map(|it| it.number("reward.amount"))
        .sum()
}

/// A form's row of `GradeTrait`.
pub(super) fn grade_of(form: &str) -> Row {
    row("GradeTrait", &[row("Monster", &[form]).text("grade")])
}

/// A form's health, attack and defence: base × curve × resonance.
pub(super) fn stats(form: &str, level: u32, rank: u32) -> [u32; 3] {
    let (base, grade) = (row("Monster", &[form]), grade_of(form).text("grade"));
    let curve = row("GrowthCurve", &[grade, &level.to_string()]);
    let rank = rows("ResonanceRank", &[grade, &rank.to_string()]).pop();
    ["hp", "attack", "defence"].map(|stat| {
        let grown =
            times(base.number(&format!("base.{stat}")), curve.number(&format!("{stat}_factor")));
        times(grown, rank.map_or(10_000, |it| it.number("stat_factor")))
    })
}
