//! One map of Tiled's, with its layers and objects flattened into what each cell means.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::document::{self, Data, Layer, Map, Object, Property, Tileset, find, named_in};
use super::layer_data::{decode, unflipped};
use super::meanings::{Line, MEANING, SYMBOL, Stack};
use super::path_from;
use crate::level::{Cell, MAX_MAP_SIDE};
use crate::source::{Diagnostic, quoted};

/// The limit on the cells of all a level's layers: four full layers of the largest map.
const MAX_CELLS: usize = 4 * MAX_MAP_SIDE * MAX_MAP_SIDE;
/// Each different stack of tiles needs a character of its own.
const MAX_STACKS: usize = 20_000;

pub(super) struct Painting {
    pub(super) path: Arc<Path>,
    pub(super) tile_size: DVec2,
    /// Names and values, as a level's text has them.
    pub(super) properties: Vec<(String, String)>,
    /// Where the first cell is in Tiled.
    pub(super) corner: Cell,
    pub(super) size: IVec2,
    /// Each cell's index in `stacks`, row by row. The first stack is the empty one.
    cells: Vec<u16>,
    pub(super) stacks: Vec<Stack>,
    /// The objects that are spawns, in their order, each with its cell in Tiled.
    pub(super) spawns: Vec<(Cell, Line)>,
}

/// What the tiles of one tileset mean, by their ids.
struct Meanings {
    name: String,
    alignment: String,
    tiles: HashMap<u32, (String, Option<char>)>,
}

/// Reads the maps of one level, which share their tilesets and their limits.
pub(super) struct Reader<'a> {
    level: &'a Path,
    tilesets: HashMap<PathBuf, Arc<Meanings>>,
    cells: usize,
}

/// A tile at its cell in Tiled, or an object.
struct Dab<'a> {
    cell: Cell,
    gid: u32,
    layer: &'a Arc<str>,
}

/// A rectangle of one layer's tiles.
struct Patch {
    layer: Arc<str>,
    corner: Cell,
    width: i32,
    gids: Vec<u32>,
}

impl Patch {
    fn dabs(&self) -> impl Iterator<Item = Dab<'_>> {
        let tiles = (0..).zip(&self.gids).filter(|(_, gid)| unflipped(**gid) != 0);
        tiles.map(|(at, &gid)| {
            let cell = self.corner + Cell::new(at % self.width, at / self.width);
            Dab { cell, gid: unflipped(gid), layer: &self.layer }
        })
    }
}

pub(super) fn describe(layer: &str, cell: Cell) -> String {
    format!("layer {}, tile {},{}", quoted(layer), cell.x, cell.y)
}

fn fault(path: &Path, part: &str, why: &str) -> Diagnostic {
    Diagnostic::error("bad-tiled-map", format!("in {}, {part}: {why}", path.display()))
}

impl<'a> Reader<'a> {
    pub(super) fn new(level: &'a Path) -> Self {
        Self { level, tilesets: HashMap::new(), cells: 0 }
    }

    /// A property's text. A file that it names is found from `file`, and given from the level.
    fn text(&self, property: &Property, file: &Path) -> String {
        property.text(|name| path_from(self.level, &file.with_file_name("").join(name)))
    }

    fn meanings(&mut self, tileset: &Tileset, map: &Path) -> Result<Arc<Meanings>, Diagnostic> {
        let Some(source) = &tileset.source else { return Ok(self.list(tileset, map)) };
        let path = named_in(map, source)?;
        if !self.tilesets.contains_key(&path) {
            let meanings = self.list(&document::read(&path)?, &path);
            self.tilesets.insert(path.clone(), meanings);
        }
        Ok(self.tilesets[&path].clone())
    }

    fn list(&self, tileset: &Tileset, file: &Path) -> Arc<Meanings> {
        let tiles = tileset.tiles.iter().filter_map(|tile| {
            let text = |name| find(&tile.properties, name).map(|it| self.text(it, file));
            // A picture that is simply added to a tileset is a wall.
            let image = tile.image.as_ref().map(|name| file.with_file_name("").join(name));
            let as_wall = || Some(format!("wall {}", path_from(self.level, &image?)));
            let meaning = text(MEANING).filter(|it| !it.is_empty()).or_else(as_wall)?;
            Some((tile.id, (meaning, text(SYMBOL).and_then(|it| it.parse().ok()))))
        });
        let (name, alignment) = (tileset.name.clone(), tileset.objectalignment.clone());
        Arc::new(Meanings { name, alignment, tiles: tiles.collect() })
    }

    fn patches(&mut self, layer: &Layer, path: &Path) -> Result<Vec<Patch>, Diagnostic> {
        let whole = layer.data.iter().map(|data| (Cell::ZERO, layer.width, layer.height, data));
        let chunks =
            layer.chunks.iter().map(|it| (Cell::new(it.x, it.y), it.width, it.height, &it.data));
        let name: Arc<str> = layer.name.as_str().into();
        let read = |(corner, width, height, data): (Cell, u32, u32, &Data)| {
            let is_near =
                corner.cmpgt(Cell::splat(-(1 << 24))).all() && corner.max_element() < 1 << 24;
            if width.max(height) as usize > MAX_MAP_SIDE || !is_near {
                return Err(format!("a map has at most {MAX_MAP_SIDE} tiles a side"));
            }
            let count = (width * height) as usize;
            self.spend(count)?;
            Ok(Patch {
                layer: name.clone(),
                corner,
                width: width as i32,
                gids: decode(data, layer, count)?,
            })
        };
        let patches = whole.chain(chunks).map(read).collect::<Result<_, String>>();
        patches.map_err(|why| fault(path, &format!("layer {}", quoted(&layer.name)), &why))
    }

    fn spend(&mut self, cells: usize) -> Result<(), String> {
        self.cells += cells;
        match self.cells > MAX_CELLS {
            true => Err(format!("the level's layers pass the limit of {MAX_CELLS} tiles in all")),
            false => Ok(()),
        }
    }

    /// `is_spawn` says of an object's meaning whether it stays one, or is painted on its cell.
    pub(super) fn read(
        &mut self,
        path: &Path,
        is_spawn: fn(&str) -> bool,
    ) -> Result<Painting, Diagnostic> {
        let map: Map = document::read(path)?;
        if map.orientation != "orthogonal" || map.tilewidth.min(map.tileheight) == 0 {
            return Err(fault(
                path,
                "the map",
                "its orientation must be orthogonal, with tiles of some size",
            ));
        }
        let tilesets = map.tilesets.iter().map(|it| Ok((it.firstgid, self.meanings(it, path)?)));
        let tilesets = Tilesets { path, all: tilesets.collect::<Result<_, Diagnostic>>()? };
        let tile_size = DVec2::new(map.tilewidth.into(), map.tileheight.into());
        let (mut patches, mut objects) = (Vec::new(), Vec::new());
        for layer in flattened(&map.layers) {
            patches.extend(self.patches(layer, path)?);
            for object in &layer.objects {
                let own = find(&object.properties, MEANING).map(|it| self.text(it, path));
                objects.extend(tilesets.place(object, own, &layer.name, tile_size)?);
            }
        }
        let cells = patches.iter().flat_map(Patch::dabs).map(|it| it.cell);
        let (low, high) = (cells.chain(objects.iter().map(|it| it.0)))
            .fold((Cell::MAX, Cell::MIN), |(low, high), cell| (low.min(cell), high.max(cell)));
        if low == Cell::MAX {
            return Err(fault(path, "the map", "it has no tiles"));
        }
        let size = high - low + 1;
        if size.max_element() as usize > MAX_MAP_SIDE {
            return Err(fault(
                path,
                "the map",
                &format!("its tiles are over {MAX_MAP_SIDE} apart"),
            ));
        }
        // Two tiles that are far apart cost all the cells between them.
        let count = size.element_product() as usize;
        self.spend(count.saturating_sub(patches.iter().map(|it| it.gids.len()).sum()))
            .map_err(|why| fault(path, "the map", &why))?;
        let properties =
            map.properties.iter().map(|it| (it.name.trim().to_owned(), self.text(it, path)));
        let mut painting = Painting {
            path: path.into(),
            tile_size,
            properties: properties.filter(|(_, value)| !value.is_empty()).collect(),
            corner: low,
            size,
            cells: vec![0; count],
            stacks: vec![Stack::default()],
            spawns: Vec::new(),
        };
        painting.paint(&patches, objects, &tilesets, is_spawn).map(|()| painting)
    }
}

/// Every layer, lowest first, with those in groups among them.
fn flattened(layers: &[Layer]) -> Vec<&Layer> {
    layers.iter().flat_map(|it| [vec![it], flattened(&it.layers)].concat()).collect()
}

struct Tilesets<'a> {
    path: &'a Path,
    /// Each with the number that its first tile has in this map.
    all: Vec<(u32, Arc<Meanings>)>,
}

impl Tilesets<'_> {
    fn owner(&self, gid: u32) -> Option<&(u32, Arc<Meanings>)> {
        self.all.iter().filter(|(first, _)| *first <= gid).max_by_key(|(first, _)| *first)
    }

    /// The lines of a tile's meaning, or of `own` in its place.
    fn lines(&self, dab: &Dab, own: Option<&str>) -> Result<Vec<Line>, Diagnostic> {
        let refuse = |why: &str| fault(self.path, &describe(dab.layer, dab.cell), why);
        let (meaning, symbol) = match (own, self.owner(dab.gid)) {
            (Some(own), _) => (own, None),
            (None, None) => return Err(refuse("the tile is in none of the map's tilesets")),
            (None, Some((first, tileset))) => {
                let found = tileset.tiles.get(&(dab.gid - first)).map(|it| (&*it.0, it.1));
                found.ok_or_else(|| {
                    let (id, name) = (dab.gid - first, quoted(&tileset.name));
                    refuse(&format!("tile {id} of the tileset {name} has no meaning"))
                        .help("give it a property `meaning`, such as `wall builtin:brick`")
                })?
            }
        };
        let lines = meaning.split(['\n', '\r']).map(str::trim).filter(|it| !it.is_empty());
        Ok(lines.map(|text| Line { text: text.into(), symbol, layer: dab.layer.clone() }).collect())
    }

    /// The cell under an object's middle, and its meaning. One that has none is only a note.
    fn place(
        &self,
        object: &Object,
        own: Option<String>,
        layer: &str,
        tile_size: DVec2,
    ) -> Result<Option<(Cell, Vec<Line>)>, Diagnostic> {
        let refuse =
            |why| fault(self.path, &format!("layer {}, object {}", quoted(layer), object.id), why);
        if object.template.is_some() {
            return Err(refuse("templates are not read").help("choose Detach in the object's menu"));
        }
        let (gid, own) = (object.gid.map(unflipped), own.filter(|it| !it.is_empty()));
        if gid.is_none() && own.is_none() {
            return Ok(None);
        }
        // A tile stands on its position, and a shape hangs from it, unless the tileset says.
        let alignment = match gid.map(|gid| self.owner(gid).map_or("", |it| &it.1.alignment)) {
            None => "topleft",
            Some("" | "unspecified") => "bottomleft",
            Some(alignment) => alignment,
        };
        let towards = |start, end| {
            f64::from(i8::from(alignment.contains(start)) - i8::from(alignment.contains(end)))
        };
        let to_middle = DVec2::new(
            towards("left", "right") * object.width,
            towards("top", "bottom") * object.height,
        ) / 2.0;
        let middle = DVec2::new(object.x, object.y)
            + DVec2::from_angle(object.rotation.to_radians()).rotate(to_middle);
        let cell = (middle / tile_size).floor();
        if !cell.is_finite() || cell.abs().max_element() > f64::from(1 << 24) {
            return Err(refuse("it is far outside the map"));
        }
        let dab = Dab { cell: cell.as_ivec2(), gid: gid.unwrap_or(0), layer: &layer.into() };
        Ok(Some((dab.cell, self.lines(&dab, own.as_deref())?)))
    }
}

impl Painting {
    fn paint(
        &mut self,
        patches: &[Patch],
        objects: Vec<(Cell, Vec<Line>)>,
        tilesets: &Tilesets,
        is_spawn: fn(&str) -> bool,
    ) -> Result<(), Diagnostic> {
        let mut known = HashMap::from([(Stack::default(), 0)]);
        for patch in patches {
            // What a tile makes of a stack is worked out once.
            let mut outcomes = HashMap::new();
            for dab in patch.dabs() {
                let at = self.index(dab.cell - self.corner);
                let key = (self.cells[at], dab.gid);
                self.cells[at] = match outcomes.get(&key) {
                    Some(&stack) => stack,
                    None => {
                        let stack = self.cover(at, tilesets.lines(&dab, None)?, &mut known)?;
                        *outcomes.entry(key).or_insert(stack)
                    }
                };
            }
        }
        for (cell, lines) in objects {
            let (spawns, others): (Vec<_>, Vec<_>) =
                lines.into_iter().partition(|it| is_spawn(&it.text));
            self.spawns.extend(spawns.into_iter().map(|line| (cell, line)));
            let at = self.index(cell - self.corner);
            self.cells[at] = self.cover(at, others, &mut known)?;
        }
        Ok(())
    }

    /// The stack that a cell has once these lines are painted on it.
    fn cover(
        &mut self,
        at: usize,
        lines: Vec<Line>,
        known: &mut HashMap<Stack, u16>,
    ) -> Result<u16, Diagnostic> {
        if self.stacks.len() > MAX_STACKS {
            return Err(fault(
                &self.path,
                "the map",
                &format!("it has over {MAX_STACKS} different stacks of tiles"),
            ));
        }
        let stack = self.stacks[usize::from(self.cells[at])].clone().painted(lines.into_iter());
        Ok(*known.entry(stack).or_insert_with_key(|stack| {
            self.stacks.push(stack.clone());
            self.stacks.len() as u16 - 1
        }))
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }

    /// The index in `stacks` of a cell that counts from the corner.
    pub(super) fn stack_at(&self, cell: Cell) -> usize {
        let is_inside = cell.cmpge(Cell::ZERO).all() && cell.cmplt(self.size).all();
        if is_inside { self.cells[self.index(cell)].into() } else { 0 }
    }

    /// Every cell from the corner, row by row.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| Cell::new(x, y)))
    }

    pub(super) fn property(&self, name: &str) -> Option<&str> {
        self.properties.iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| &*it.1)
    }
}
