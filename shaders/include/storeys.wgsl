// Which texture a wall shows at a height: a base, a cornice, or between them a shaft or the wall's
// own and its variants. It needs `grid.wgsl`.

// The textures that go with one wall texture.
struct Trims {
    base: u32,     // each of these three may be NO_TRIM
    cornice: u32,
    shaft: u32,
    variant_count: u32,
    variants: array<u32, 8>,
}

const NO_TRIM: u32 = 0xffffffffu;
// A wall that is lower than this has no base, cornice or shaft.
const TALL: f32 = 2.0;
// Of every 16 whole storeys, about this many show a variant.
const VARIED_IN_16: u32 = 5u;
// No height in a level is above this, but the wall round a hole in a roof goes on.
const HIGHEST_STOREY: f32 = 32.0;

@group(0) @binding(60) var<storage, read> trims: array<Trims>;

// The wall that a face is part of. A lintel's reaches down to the ground, so that its storeys are
// those of the walls beside it.
struct Wall {
    heights: vec2<f32>,  // the ground before it, and its top
    lowest: f32,         // the underside of a lintel, and else -FAR
    seed: u32,           // it picks the variants, and is 0 for a wall that shows none
}

struct Storey {
    heights: vec2<f32>,  // the lowest and the highest go on for ever
    paint: u32,
}

fn scramble(word: u32) -> u32 {
    let mixed: u32 = (word ^ (word >> 16u)) * 0x7feb352du;
    return ((mixed ^ (mixed >> 15u)) * 0x846ca68bu) >> 16u;
}

// The cell that a face belongs to. `spot` is on the face, and `inwards` is the way that it is seen.
fn cell_of(face: Span, spot: vec2<f32>, inwards: vec2<f32>) -> vec2<i32> {
    // Moving a little towards the middle of the cell keeps rounding from picking its neighbour.
    let margin: vec2<f32> = inwards + right_of(inwards) * (1.0 - 2.0 * face.place);
    return vec2<i32>(floor(spot + margin / 256.0));
}

fn wall_of(face: Span, ray: vec2<f32>) -> Wall {
    let side: vec2<u32> = vec2(side_of(face));
    let inwards: vec2<i32> =
        vec2<i32>(side == vec2(EAST, SOUTH)) - vec2<i32>(side == vec2(WEST, NORTH));
    let cell: vec2<i32> = cell_of(face, frame.eye.xy + ray * face.depth, vec2<f32>(inwards));
    let own: u32 = contents_of(cell);
    let before: u32 = contents_of(cell - inwards);
    let is_filled: bool = materials[material_index(before)].kind == WALL;
    let open: Sector = sectors[sector_index(before)];
    let ground: f32 = select(open.lowest_floor, open.top, is_filled);

    // The seed is from the cell's place in the map, and so the same from every viewpoint.
    let at: vec2<u32> = vec2<u32>(frame.camera_cell + cell);
    let seed: u32 = 1u + side.x + (at.x << 3u) + (at.y << 17u);
    let heights: vec2<f32> = heights_of(face);
    let sector: Sector = sectors[sector_index(own)];
    if heights.x >= sector.ceiling {
        return Wall(vec2(ground, heights.y), heights.x, seed);
    }
    if heights.y <= sector.floor {
        return Wall(vec2(ground, heights.y), -FAR, seed);
    }
    let material: Material = materials[material_index(own)];
    let foot: f32 = max(sector.floor, select(-FAR, ground, material.kind == WALL));
    return Wall(vec2(foot, heights.y), -FAR, seed * material.has_variants);
}

fn has_trims(face: Span) -> bool {
    if !is_upright(face) || (face.look & (FITTING | BACKDROP)) != 0u {
        return false;
    }
    let own: u32 = face.look & PAINT_VALUE;
    return (trims[own].base & trims[own].cornice & trims[own].shaft) != NO_TRIM
        || trims[own].variant_count > 0u;
}

// A base or a cornice. It hangs from its own top, which matters only between whole heights.
fn band(heights: vec2<f32>, texture: u32, top: f32) -> Storey {
    return Storey(heights, texture | select(0u, FITTING, fract(top) != 0.0));
}

fn storey_at(wall: Wall, face: Span, height: f32) -> Storey {
    let own: u32 = face.look & PAINT_VALUE;
    let is_tall: bool = wall.heights.y - wall.heights.x >= TALL;
    let has_base: bool = is_tall && trims[own].base != NO_TRIM;
    let has_top: bool = wall.heights.y <= HIGHEST_STOREY;
    let has_cornice: bool = is_tall && has_top && trims[own].cornice != NO_TRIM;
    let between: vec2<f32> =
        select(vec2(-FAR, FAR), wall.heights + vec2(1.0, -1.0), vec2(has_base, has_cornice));
    if height < between.x {
        return band(vec2(-FAR, between.x), trims[own].base, between.x);
    }
    if height >= between.y {
        return band(vec2(between.y, FAR), trims[own].cornice, between.y);
    }
    if is_tall && trims[own].shaft != NO_TRIM {
        return Storey(between, trims[own].shaft);
    }
    // Only a whole tile shows a variant, which may have a feature that should not be cut.
    let low: f32 = ceil(max(max(between.x, wall.heights.x), wall.lowest));
    let high: f32 = floor(min(min(between.y, wall.heights.y), HIGHEST_STOREY));
    let count: u32 = trims[own].variant_count;
    if count == 0u || wall.seed == 0u || low >= high {
        return Storey(between, own);
    }
    if height < low {
        return Storey(vec2(between.x, low), own);
    }
    if height >= high {
        return Storey(vec2(high, between.y), own);
    }
    let level: f32 = floor(height);
    let roll: u32 = scramble(wall.seed + u32(level + 16.0) * 0x9e3779b9u);
    let variant: u32 = trims[own].variants[(roll >> 4u) % count];
    return Storey(vec2(level, level + 1.0), select(own, variant, (roll & 15u) < VARIED_IN_16));
}
