// Which texture a wall shows at a height: a base, a cornice, or between them a shaft or the wall's
// own and its variants. `docs/terrain.md` has the rules. It needs `grid.wgsl`.

// The textures that go with one wall texture.
struct Trims {
    has_any: u32,  // 1 or 0
    base: u32,     // each of these three may be NO_TRIM
    cornice: u32,
    shaft: u32,
    variant_count: u32,
    variants: array<u32, 8>,
}

const NO_TRIM: u32 = 0xffffffffu;
// The height that a wall needs for both a base and a cornice.
const TALL: f32 = 2.0;
// Of every 16 whole storeys, about this many show a variant.
const VARIED_IN_16: u32 = 5u;
// No height in a level is above this, but the wall round a hole in a roof goes on.
const HIGHEST_STOREY: f32 = 32.0;

@group(0) @binding(60) var<storage, read> trims: array<Trims>;

// How the storeys of one face are laid out.
struct Wall {
    between: vec2<f32>,  // the top of its base and the foot of its cornice, or FAR without them
    varied: vec2<f32>,   // the whole heights between which it can show variants
    base: u32,           // three paints
    middle: u32,
    cornice: u32,
    variant_count: u32,
    seed: u32,
}

struct Storey {
    foot: f32,  // -FAR for the lowest
    paint: u32,
}

fn has_trims(face: Span) -> bool {
    let may_have: bool = is_upright(face) && (face.look & (FITTING | BACKDROP)) == 0u;
    return may_have && trims[select(0u, face.look & PAINT_VALUE, may_have)].has_any != 0u;
}

// The cell that a face belongs to. `spot` is on the face, and `inwards` is the way that it is seen.
fn cell_of(face: Span, spot: vec2<f32>, inwards: vec2<f32>) -> vec2<i32> {
    // Moving a little towards the middle of the cell keeps rounding from picking its neighbour.
    let margin: vec2<f32> = inwards + right_of(inwards) * (1.0 - 2.0 * face.place);
    return vec2<i32>(floor(spot + margin / 256.0));
}

// The paint of a base or a cornice. It hangs from its top, which matters only between whole
// heights.
fn band(texture: u32, top: f32) -> u32 {
    return texture | select(0u, FITTING, fract(top) != 0.0);
}

fn wall_of(face: Span, ray: vec2<f32>) -> Wall {
    let side: vec2<u32> = vec2(side_of(face));
    let inwards: vec2<i32> =
        vec2<i32>(side == vec2(EAST, SOUTH)) - vec2<i32>(side == vec2(WEST, NORTH));
    let cell: vec2<i32> = cell_of(face, frame.eye.xy + ray * face.depth, vec2<f32>(inwards));
    let contents: u32 = contents_of(cell);
    let ends: vec2<f32> = heights_of(face);
    let own_floor: f32 = sectors[sector_index(contents)].floor;
    let is_lintel: bool = ends.x >= sectors[sector_index(contents)].ceiling;
    let is_material: bool = !is_lintel && ends.y > own_floor;
    let material: u32 = material_index(contents);

    let before: f32 = sectors[sector_index(contents_of(cell - inwards))].lowest_floor;
    let standing: f32 = max(own_floor, select(-FAR, before, materials[material].kind == WALL));
    let ground: f32 = select(before, standing, is_material);
    let is_tall: bool = ends.y - ground >= TALL;
    let is_high: bool = is_tall || (ends.y >= TALL && ends.y - ground > 1.0);

    let own: u32 = face.look & PAINT_VALUE;
    let bands: vec2<u32> = vec2(trims[own].base, trims[own].cornice);
    let has_bands: vec2<bool> =
        (bands != vec2(NO_TRIM)) & vec2(is_tall, is_high && ends.y <= HIGHEST_STOREY);
    let between: vec2<f32> = select(vec2(-FAR, FAR), vec2(ground + 1.0, ends.y - 1.0), has_bands);
    let shaft: u32 = select(NO_TRIM, trims[own].shaft, is_high);

    // Only a whole tile shows a variant, which may have a feature that should not be cut.
    let low: f32 = ceil(max(max(between.x, ground), select(-FAR, ends.x, is_lintel)));
    let high: f32 = floor(min(min(between.y, ends.y), HIGHEST_STOREY));
    let count: u32 = trims[own].variant_count;
    let may_vary: bool = !is_material || materials[material].has_variants != 0u;
    let varies: bool = may_vary && count > 0u && shaft == NO_TRIM && low < high;
    // The seed is from the cell's place in the map, and so the same from every viewpoint.
    let at: vec2<u32> = vec2<u32>(frame.camera_cell + cell);
    return Wall(
        between,
        select(vec2(FAR), vec2(low, high), varies),
        band(bands.x, between.x),
        select(shaft, own, shaft == NO_TRIM),
        band(bands.y, between.y),
        max(count, 1u),
        1u + side.x + (at.x << 3u) + (at.y << 17u),
    );
}

fn scramble(word: u32) -> u32 {
    let mixed: u32 = (word ^ (word >> 16u)) * 0x7feb352du;
    return ((mixed ^ (mixed >> 15u)) * 0x846ca68bu) >> 16u;
}

fn storey_at(wall: Wall, height: f32) -> Storey {
    if height < wall.between.x {
        return Storey(-FAR, wall.base);
    }
    if height >= wall.between.y {
        return Storey(wall.between.y, wall.cornice);
    }
    if height < wall.varied.x || height >= wall.varied.y {
        return Storey(select(wall.varied.y, wall.between.x, height < wall.varied.x), wall.middle);
    }
    let level: f32 = floor(height);
    let roll: u32 = scramble(wall.seed + u32(level + 16.0) * 0x9e3779b9u);
    let variant: u32 = trims[wall.middle].variants[(roll >> 4u) % wall.variant_count];
    return Storey(level, select(wall.middle, variant, (roll & 15u) < VARIED_IN_16));
}
