//! The text of a valid level, sorted into what each of Tiled's maps is to have.

use std::collections::HashMap;
use std::sync::Arc;

use super::meanings::{PLAYER, Part, RANDOM_MONSTER, SCENE_TILES, STAGE_TILES, split};
use super::properties::{COMMENT, NAME, OF_STAGE, STAGE};
use crate::level::{Cell, cub};
use crate::source::{Piece, Source};

#[derive(Default)]
pub(super) struct Outline {
    /// Names and values. A stage's own are in its first room.
    pub(super) properties: Vec<(String, String)>,
    pub(super) id: usize,
    /// Each cell's character in the map and in the terrain.
    pub(super) cells: Vec<(Cell, char, char)>,
    definitions: HashMap<char, Vec<String>>,
    /// The meaning of each `@SPAWN`.
    pub(super) spawns: Vec<(Cell, String)>,
    /// Each `@CONNECT`, as `EAST 1`.
    pub(super) connections: Vec<String>,
}

impl Outline {
    /// The lines that a cell's two characters add up to.
    pub(super) fn lines(&self, symbol: char, terrain: char) -> Vec<String> {
        let of = |symbol| self.definitions.get(&symbol).into_iter().flatten().cloned();
        let is_plane = |line: &String| matches!(Part::of(line), Part::Floor | Part::Ceiling);
        let mut over = Vec::from_iter(of(terrain).filter(is_plane));
        let quarters = terrain.to_digit(10).filter(|_| over.is_empty());
        over.extend(quarters.map(|count| format!("floor height={}", f64::from(count) / 4.0)));
        let own = of(symbol).filter(|line| over.iter().all(|it| Part::of(it) != Part::of(line)));
        let mut lines = [Vec::from_iter(own), over.clone()].concat();
        lines.sort_by_key(|line| Part::of(line) as u8);
        lines
    }

    /// Takes `c kind ...`.
    fn define(&mut self, value: Piece) {
        let (symbol, line) = value.first_word();
        let symbol = symbol.text.chars().next().unwrap_or_default();
        self.definitions.entry(symbol).or_default().push(line.text.to_owned());
    }

    /// Adds the meanings of the characters that have none of their own here.
    fn inherit(&mut self, others: impl IntoIterator<Item = (char, Vec<String>)>) {
        others
            .into_iter()
            .for_each(|(symbol, lines)| _ = self.definitions.entry(symbol).or_insert(lines));
    }

    fn add_comment(&mut self, name: String, lines: &mut Vec<&str>) {
        let text = std::mem::take(lines).join("\n");
        self.properties.extend((!text.is_empty()).then_some((name, text)));
    }
}

fn built_in(tiles: &[(char, &str)]) -> Vec<(char, Vec<String>)> {
    tiles.iter().map(|&(symbol, word)| (symbol, vec![word.to_owned()])).collect()
}

/// `height` is that of the scene's map, which is the last thing in it.
pub(super) fn of_scene(source: &Arc<Source>, height: usize) -> Outline {
    let (mut outline, mut comments, mut lines) = (Outline::default(), Vec::new(), Vec::new());
    for line in source.lines().map(Piece::trim_end).filter(|line| !line.trim().is_empty()) {
        let text = line.trim().text;
        match text.strip_prefix('#').or(text.strip_prefix("//")) {
            Some(comment) => comments.push(comment.trim()),
            None => lines.push(line),
        }
    }
    let (elements, rows) = lines.split_at(lines.len().saturating_sub(height));
    for (name, value) in elements.iter().map(|line| line.first_word()) {
        match name.text {
            "DEF" => outline.define(value),
            name => outline.properties.push((name.to_owned(), value.text.to_owned())),
        }
    }
    outline.add_comment(COMMENT.into(), &mut comments);
    outline.inherit(built_in(&SCENE_TILES));
    outline.cells =
        cub::characters(rows).into_iter().map(|(cell, symbol)| (cell, symbol, ' ')).collect();
    outline
}

/// The rooms, in the order of their ids.
pub(super) fn of_stage(source: &Arc<Source>) -> Vec<Outline> {
    let (mut rooms, mut comments) = (vec![Outline::default()], Vec::new());
    // While rows are read: whether they are the terrain's, and the number of the next.
    let (mut is_terrain, mut y) = (false, 0);
    let mut terrain: Vec<Vec<char>> = Vec::new();
    for line in source.lines().map(Piece::trim).filter(|line| !line.is_empty()) {
        let ((tag, value), is_heading) = (line.first_word(), rooms.len() == 1);
        let Some(room) = rooms.last_mut() else { break };
        let prefix = if is_heading { OF_STAGE } else { "" };
        match &*tag.text.to_uppercase() {
            _ if line.text.starts_with('#') => comments.push(line.text[1..].trim()),
            "@STAGE" => {
                room.add_comment(format!("{OF_STAGE}{COMMENT}"), &mut comments);
                room.properties.push((STAGE.into(), value.text.into()));
            }
            "@NAME" => room.properties.push((format!("{OF_STAGE}{NAME}"), value.text.into())),
            "@PROPERTY" => {
                let (key, value) = split(value.text);
                room.properties.push((format!("{prefix}{key}"), value.into()));
            }
            "@DEF" => room.define(value),
            "@ROOM" => {
                let id = value.first_word().0.text.parse().unwrap_or(0);
                rooms.push(Outline { id, ..Outline::default() });
            }
            "@MAP" => (is_terrain, y) = (false, 0),
            "@TERRAIN" => is_terrain = true,
            "@CONNECT" => room
                .connections
                .push(Vec::from_iter(value.words().map(|it| it.text)).join(" ").to_uppercase()),
            "@SPAWN" => room.spawns.push(spawn(value)),
            "@END" => {
                room.add_comment(COMMENT.into(), &mut comments);
                let over = std::mem::take(&mut terrain).into_iter().flatten();
                room.cells.iter_mut().zip(over).for_each(|(cell, symbol)| cell.2 = symbol);
            }
            "@SIZE" | "@POS" => {}
            _ if is_terrain => terrain.push(line.text.chars().collect()),
            _ => {
                room.cells
                    .extend((0..).zip(line.text.chars()).map(|(x, it)| (Cell::new(x, y), it, ' ')));
                y += 1;
            }
        }
    }
    let shared = rooms.remove(0);
    for room in &mut rooms {
        room.inherit(shared.definitions.clone().into_iter().chain(built_in(&STAGE_TILES)));
    }
    rooms.sort_by_key(|room| room.id);
    rooms
        .iter_mut()
        .take(1)
        .for_each(|first| first.properties.extend_from_slice(&shared.properties));
    rooms
}

fn spawn(value: Piece) -> (Cell, String) {
    let (kind, rest) = value.first_word();
    let ((x, rest), number) = (rest.first_word(), |it: Piece| it.text.parse().unwrap_or(0));
    let (y, rest) = rest.first_word();
    let meaning = match (&*kind.text.to_uppercase(), rest.text) {
        ("ENEMY", "") => RANDOM_MONSTER.to_owned(),
        ("ENEMY", rest) => format!("monster {rest}"),
        ("ITEM", rest) => format!("item {rest}"),
        (_, side) => format!("{PLAYER} {}", side.to_lowercase()).trim_end().to_owned(),
    };
    (Cell::new(number(x), number(y)), meaning)
}
