//! Which variant each side of a flat room's wall shows. With terrain, the renderer chooses instead.
//!
//! A cell has one of a few patterns, and each pattern of a wall is a material. So a room of any size
//! gains only so many materials.

use std::collections::BTreeSet;

use crate::level::{Cell, Room, TextureOrigin, Textures};
use crate::scene::{TextureId, Trims};

pub(super) const PATTERNS: usize = 16;
/// In how many of the patterns any one side shows a variant.
const VARIED: usize = 5;

pub(super) fn pattern_at(cell: Cell) -> usize {
    let word =
        (cell.x as u32).wrapping_mul(0x9e37_79b9) ^ (cell.y as u32).wrapping_mul(0x85eb_ca6b);
    ((word ^ word >> 15).wrapping_mul(0x846c_a68b) >> 16) as usize % PATTERNS
}

/// A wall's variants. A user's own have none here, so that their flat rooms keep their bytes.
fn of(wall: TextureId, textures: &Textures) -> &[TextureId] {
    let is_builtin = |trims: &&Trims| {
        matches!(textures.list[trims.wall as usize].0.origin, TextureOrigin::Builtin(_))
    };
    let trims = textures.trims.iter().find(|trims| trims.wall == wall).filter(is_builtin);
    trims.map_or(&[], |trims| &trims.variants)
}

/// The kinds of wall in a room that have patterns, where `None` is the room's own.
pub(super) fn walls_in(room: &Room, textures: &Textures) -> Vec<Option<TextureId>> {
    if textures.trims.is_empty() || !room.is_flat() {
        return Vec::new();
    }
    let varies = |wall: &TextureId| !of(*wall, textures).is_empty();
    let own = room.look.walls.iter().any(varies).then_some(None);
    let others = BTreeSet::from_iter(room.textured_walls()).into_iter().filter(varies);
    own.into_iter().chain(others.map(Some)).collect()
}

/// The textures of a wall's four sides in a pattern.
pub(super) fn vary(walls: [TextureId; 4], pattern: usize, textures: &Textures) -> [TextureId; 4] {
    std::array::from_fn(|side| {
        // An odd factor gives each side every roll once, in an order of its own.
        let roll = (pattern * (2 * side + 1) + 4 * side) % PATTERNS;
        match of(walls[side], textures) {
            variants @ [_, ..] if roll < VARIED => variants[(roll + side) % variants.len()],
            _ => walls[side],
        }
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::app::Playthrough;
    use crate::content::LoadedLevel;
    use crate::scene::Trims;
    use crate::view::ViewOptions;

    const FERN: u32 = 4;

    #[test]
    fn a_flat_room_s_walls_are_mostly_plain_and_a_secret_one_always() {
        let head = "NO builtin:urn\nSO builtin:urn\nWE builtin:urn\nEA builtin:urn\nF 0,0,0\n\
                    C 0,0,0\nS builtin:fern\nDEF ? secret\n";
        let row = |inside: &str| format!("1{}1\n", inside.repeat(400));
        let rows =
            [row("1"), row("0").replacen('0', "N", 1), row("?"), row("0"), row("0"), row("1")];
        let mut loaded =
            LoadedLevel::from_text("a.cub", &(head.to_owned() + &rows.concat())).unwrap();
        let trims = |wall| Trims { wall, variants: vec![FERN], ..Trims::default() };
        Arc::make_mut(&mut loaded.level).textures.trims = Vec::from_iter((0..4).map(trims));
        let start = loaded.level.start;
        let scene = Playthrough::new(loaded, start, ViewOptions::default()).scene();

        let varied_in_row = |y: usize, sides: &[usize]| {
            let tiles = scene.map.tiles[y * 402 + 1..][..400].iter();
            let textures = tiles.map(|&tile| scene.materials[usize::from(tile) - 1].textures);
            textures.filter(|textures| sides.iter().all(|&side| textures[side] == FERN)).count()
        };
        for side in 0..4 {
            // Five sixteenths of 400 are 125.
            assert!((100..150).contains(&varied_in_row(0, &[side])), "{side}");
            assert_eq!(varied_in_row(2, &[side]), 0);
        }
        assert_eq!(varied_in_row(0, &[0, 1, 2, 3]), 0);
    }
}
