//! Tiled's maps as the text of a scene or a stage, which the usual parser then reads and judges.
//! Each line remembers the map, the layer and the tile that it stands for.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::document::{self, World, named_in};
use super::meanings::{
    self, GATE, Line, PLAIN_DOOR, PLAIN_WALL, PLAYER, Part, RANDOM_MONSTER, SCENE_TILES,
    STAGE_TILES, Stack,
};
use super::neighbours;
use super::painting::{Painting, Reader, describe};
use super::properties::*;
use crate::level::Cell;
use crate::source::{Diagnostic, LineOrigin, Source, quoted};

const MAX_ROOMS: usize = 4096;

#[derive(Default)]
struct Text(Vec<(String, LineOrigin)>);

impl Text {
    fn add(&mut self, line: String, map: &Painting, part: impl Into<String>) {
        // A value of several lines must not begin new ones.
        let line = line.replace(['\n', '\r', '\0'], " ");
        self.0.push((line, LineOrigin::Part(map.path.clone(), part.into())));
    }

    fn add_property(&mut self, line: String, map: &Painting, name: &str) {
        self.add(line, map, format!("the property {}", quoted(name)));
    }

    fn add_comment(&mut self, map: &Painting, name: &str) {
        for line in map.property(name).unwrap_or_default().lines() {
            self.add_property(format!("# {line}").trim_end().to_owned(), map, name);
        }
    }

    /// Adds a map's rows, after `indent` blank cells. `symbols` has a character for each stack.
    fn add_rows(&mut self, map: &Arc<Painting>, symbols: &[char], indent: i32, part: Part) {
        for y in 0..map.size.y {
            let row = (-indent..map.size.x).map(|x| symbols[map.stack_at(Cell::new(x, y))]);
            let own = map.clone();
            let describe = move |x: usize| {
                let cell = Cell::new(x as i32 - indent, y);
                let stack = &own.stacks[own.stack_at(cell)];
                match stack.get(part).map(|it| &it.layer).or(stack.top.as_ref()) {
                    Some(layer) => describe(layer, cell + own.corner),
                    None => {
                        format!("the empty tile {},{}", cell.x + own.corner.x, y + own.corner.y)
                    }
                }
            };
            let origin = LineOrigin::Row(map.path.clone(), Arc::new(describe));
            self.0.push((String::from_iter(row).trim_end().to_owned(), origin));
        }
    }
}

/// Gives out characters for meanings, and writes their `DEF` lines.
struct Symbols<'a> {
    map: &'a Painting,
    /// The format's word for a definition.
    tag: &'static str,
    /// For each stack that some cell has, the first such cell.
    first_cells: Vec<Option<Cell>>,
    given: HashMap<Vec<Arc<str>>, char>,
    taken: HashSet<char>,
    /// The characters that no tile of the map asks for.
    spare: Box<dyn Iterator<Item = char>>,
}

impl<'a> Symbols<'a> {
    fn new(map: &'a Painting, tag: &'static str, reserved: &str) -> Self {
        let mut first_cells = vec![None; map.stacks.len()];
        map.cells().for_each(|cell| _ = first_cells[map.stack_at(cell)].get_or_insert(cell));
        let asked =
            map.stacks.iter().flat_map(|it| it.parts.iter().flatten()).filter_map(|it| it.symbol);
        let barred = HashSet::<char>::from_iter(asked.chain(reserved.chars()));
        let all = ('a'..='z').chain('A'..='Z').chain('!'..='@').chain('à'..='ž').chain('一'..);
        let spare = Box::new(all.filter(move |it| !barred.contains(it)));
        Self {
            map,
            tag,
            first_cells,
            given: HashMap::new(),
            taken: reserved.chars().collect(),
            spare,
        }
    }

    /// A character for each stack. `choose` gives one of the format's own, or the lines to define.
    fn for_stacks(
        &mut self,
        text: &mut Text,
        choose: impl Fn(&Stack) -> Result<char, Vec<Line>>,
    ) -> Vec<char> {
        let map = self.map;
        let symbols =
            map.stacks.iter().enumerate().map(|(index, stack)| match self.first_cells[index] {
                Some(cell) => choose(stack).unwrap_or_else(|lines| self.define(&lines, cell, text)),
                None => ' ',
            });
        symbols.collect()
    }

    fn define(&mut self, lines: &[Line], cell: Cell, text: &mut Text) -> char {
        let key = Vec::from_iter(lines.iter().map(|it| it.text.clone()));
        if let Some(&symbol) = self.given.get(&key) {
            return symbol;
        }
        let asked = lines.iter().rev().filter_map(|it| it.symbol);
        let mut free =
            asked.filter(|it| !it.is_whitespace() && !it.is_control()).chain(&mut self.spare);
        let symbol = free.find(|it| self.taken.insert(*it)).unwrap_or('?');
        for line in lines {
            let part = describe(&line.layer, cell + self.map.corner);
            text.add(format!("{} {symbol} {}", self.tag, line.text), self.map, part);
        }
        *self.given.entry(key).or_insert(symbol)
    }
}

/// The format's own character for these lines, if it has one.
fn built_in(lines: Vec<Line>, tiles: &[(char, &str)]) -> Result<char, Vec<Line>> {
    let word = match &lines[..] {
        [] => meanings::PLAIN_FLOOR,
        [only] => &only.text,
        _ => "",
    };
    tiles.iter().find(|it| it.1.eq_ignore_ascii_case(word)).map(|it| it.0).ok_or(lines)
}

/// A door that needs a `DEF` is the same door by its word there.
fn defined(mut lines: Vec<Line>) -> Vec<Line> {
    let doors = lines.iter_mut().filter(|it| it.text.eq_ignore_ascii_case(PLAIN_DOOR));
    doors.for_each(|it| it.text = "door".into());
    lines
}

fn check_version(map: &Painting) -> Result<(), Diagnostic> {
    match map.property(VERSION_NAME).filter(|it| *it != VERSION.to_string()) {
        None => Ok(()),
        Some(other) => {
            let message = format!(
                "{} is version {other}, and only {VERSION} can be read",
                map.path.display()
            );
            Err(Diagnostic::error("bad-tiled-map", message).help("a newer cub3d may read it"))
        }
    }
}

pub(super) fn scene(path: &Path) -> Result<Arc<Source>, Diagnostic> {
    let map = Arc::new(Reader::new(path).read(path, |_| false)?);
    check_version(&map)?;
    if map.property(ROOM).or(map.property(TYPE)).is_some() {
        let message = format!("{} is one room of a stage", path.display());
        return Err(Diagnostic::error("bad-name", message).help("name the stage's `.world` file"));
    }
    let mut text = Text::default();
    text.add_comment(&map, COMMENT);
    let elements =
        map.properties.iter().filter(|(name, _)| ![VERSION_NAME, COMMENT].contains(&&**name));
    elements.for_each(|(name, value)| text.add_property(format!("{name} {value}"), &map, name));
    let symbols = Symbols::new(&map, "DEF", "012NSEWD#/").for_stacks(&mut text, |stack| {
        let lines = Vec::from_iter(stack.parts.iter().flatten().cloned());
        let thing = Vec::from_iter(stack.get(Part::Thing).cloned());
        match built_in(thing, &SCENE_TILES) {
            _ if stack.top.is_none() => Ok(' '),
            // These cannot have a floor of their own.
            Ok(symbol) if !"0D".contains(symbol) => Ok(symbol),
            _ => built_in(lines, &SCENE_TILES).map_err(defined),
        }
    });
    text.add(String::new(), &map, "");
    // Cells keep the columns that they have in Tiled, so that `--pose` agrees with it.
    let indent = Some(map.corner.x).filter(|x| (0..=1024).contains(x)).unwrap_or(0);
    let symbols = Vec::from_iter([' '].into_iter().chain(symbols.into_iter().skip(1)));
    text.add_rows(&map, &symbols, indent, Part::Thing);
    Ok(Source::generated(path, text.0))
}

/// The words of a `@SPAWN` line before and after its cell, if that is what a meaning is.
fn spawn_words(meaning: &str) -> Option<(&'static str, &str)> {
    let (kind, rest) = meanings::split(meaning);
    match &*kind {
        _ if meaning.eq_ignore_ascii_case(RANDOM_MONSTER) => Some(("ENEMY", "")),
        "monster" => Some(("ENEMY", rest)),
        "item" | "trap" => Some(("ITEM", rest)),
        PLAYER => Some(("PLAYER", rest)),
        _ => None,
    }
}

/// Whether a painted tile can only be a `@SPAWN`, since no `@DEF` says it.
fn is_only_spawn(line: &Line) -> bool {
    matches!(spawn_words(&line.text), Some(("PLAYER", _) | ("ENEMY", "")))
}

pub(super) fn stage(path: &Path) -> Result<Arc<Source>, Diagnostic> {
    let world: World = document::read(path)?;
    let refuse =
        |why: String| Diagnostic::error("bad-tiled-map", format!("{} {why}", path.display()));
    if !(1..=MAX_ROOMS).contains(&world.maps.len()) {
        return Err(refuse(format!("must list from 1 to {MAX_ROOMS} maps by name")));
    }
    let (mut reader, mut maps, mut corners) = (Reader::new(path), Vec::new(), Vec::new());
    for listed in &world.maps {
        let map =
            reader.read(&named_in(path, &listed.file_name)?, |it| spawn_words(it).is_some())?;
        check_version(&map)?;
        let corner = |cell: Cell| DVec2::new(listed.x, listed.y) + cell.as_dvec2() * map.tile_size;
        corners.push((corner(map.corner), corner(map.corner + map.size)));
        maps.push(Arc::new(map));
    }
    if maps.iter().all(|map| map.property(STAGE).is_none()) {
        return Err(refuse("has no stage's number".into())
            .help("give one of its maps the property `stage`, such as 1"));
    }
    let mut text = Text::default();
    let origin = heading(&maps, &mut text);
    let (slots, ids) = (neighbours::slots(&corners), ids(&maps));
    for (index, map) in maps.iter().enumerate() {
        text.add(String::new(), map, "");
        text.add_comment(map, COMMENT);
        let kind = map.property(TYPE).unwrap_or("NORMAL");
        text.add(format!("@ROOM {} {kind}", ids[index]), map, "the properties `room` and `type`");
        text.add(format!("@SIZE {} {}", map.size.x, map.size.y), map, "");
        if map.property(HAS_POSITION) != Some("false") {
            let IVec2 { x, y } = slots[index].saturating_add(origin);
            text.add(format!("@POS {x} {y}"), map, "its place in the world");
        }
        room(map, &mut text);
        match map.property(CONNECT) {
            Some(written) => {
                let each =
                    written.split([',', ';', '\n']).map(str::trim).filter(|it| !it.is_empty());
                each.for_each(|it| text.add_property(format!("@CONNECT {it}"), map, CONNECT));
            }
            None => {
                let is_gate = |cell| map.stacks[map.stack_at(cell)].has(GATE);
                for (side, to) in neighbours::connections(index, &slots, map.size, is_gate) {
                    let line = format!("@CONNECT {} {}", side.name().to_uppercase(), ids[to]);
                    text.add(line, map, format!("its gate to the {}", side.name()));
                }
            }
        }
        text.add("@END".into(), map, "");
    }
    Ok(Source::generated(path, text.0))
}

/// Writes what is said of the whole stage, and returns the `@POS` of the first column and row.
fn heading(maps: &[Arc<Painting>], text: &mut Text) -> IVec2 {
    maps.iter().for_each(|map| text.add_comment(map, &format!("{OF_STAGE}{COMMENT}")));
    for map in maps {
        map.property(STAGE)
            .into_iter()
            .for_each(|it| text.add_property(format!("@STAGE {it}"), map, STAGE));
    }
    let mut origin = IVec2::ZERO;
    for (map, (name, value)) in
        maps.iter().flat_map(|map| map.properties.iter().map(move |it| (map, it)))
    {
        match name.to_lowercase().strip_prefix(OF_STAGE) {
            None | Some(COMMENT) => {}
            Some(ORIGIN) => {
                let mut numbers = value.split_whitespace().map(|it| it.parse().unwrap_or(0));
                origin = IVec2::from([(); 2].map(|()| numbers.next().unwrap_or(0)));
            }
            Some(NAME) => text.add_property(format!("@NAME {value}"), map, name),
            Some(key) => text.add_property(format!("@PROPERTY {key} {value}"), map, name),
        }
    }
    origin
}

/// Each room's id. A map without one gets the lowest that is free.
fn ids(maps: &[Arc<Painting>]) -> Vec<String> {
    let written = HashSet::<&str>::from_iter(maps.iter().filter_map(|map| map.property(ROOM)));
    let mut free = (0_u32..).map(|id| id.to_string()).filter(|id| !written.contains(&**id));
    maps.iter()
        .filter_map(|map| map.property(ROOM).map(str::to_owned).or_else(|| free.next()))
        .collect()
}

/// Writes a room's properties, definitions, rows and spawns.
fn room(map: &Arc<Painting>, text: &mut Text) {
    for (name, value) in &map.properties {
        let key = name.to_lowercase();
        if !key.starts_with(OF_STAGE) && !OF_ROOM.contains(&&*key) {
            text.add_property(format!("@PROPERTY {key} {value}"), map, name);
        }
    }
    let lines = |stack: &Stack, parts: [Part; 2]| {
        let lines = parts.into_iter().filter_map(|part| stack.get(part));
        Vec::from_iter(lines.filter(|it| !is_only_spawn(it)).cloned())
    };
    let mut symbols = Symbols::new(map, "@DEF", "W.DE#@");
    let things =
        symbols.for_stacks(text, |stack| match stack.top.is_none() || stack.has(PLAIN_WALL) {
            true => Ok('W'),
            false => {
                built_in(lines(stack, [Part::Thing, Part::Light]), &STAGE_TILES).map_err(defined)
            }
        });
    let terrain = symbols.for_stacks(text, |stack| {
        built_in(lines(stack, [Part::Floor, Part::Ceiling]), &STAGE_TILES)
    });
    text.add("@MAP".into(), map, "");
    text.add_rows(map, &things, 0, Part::Thing);
    if terrain.iter().any(|symbol| !". ".contains(*symbol)) {
        text.add("@TERRAIN".into(), map, "");
        text.add_rows(map, &terrain, 0, Part::Floor);
    }
    let spawning = Vec::from_iter(
        map.stacks.iter().map(|it| it.get(Part::Thing).filter(|it| is_only_spawn(it))),
    );
    let painted =
        map.cells().filter_map(|cell| Some((cell + map.corner, spawning[map.stack_at(cell)]?)));
    for (cell, line) in map.spawns.iter().map(|(cell, line)| (*cell, line)).chain(painted) {
        let ((kind, rest), IVec2 { x, y }) =
            (spawn_words(&line.text).unwrap_or_default(), cell - map.corner);
        text.add(
            format!("@SPAWN {kind} {x} {y} {rest}").trim_end().into(),
            map,
            describe(&line.layer, cell),
        );
    }
}
