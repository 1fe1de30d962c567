// The sprites and the windows before one strip, nearest first. Both are upright pictures with
// holes, and both come sorted by depth, so this is a merge of two lists. It needs `spans.wgsl`,
// `strip.wgsl` and `lighting.wgsl`.

@group(0) @binding(15) var<storage, read> billboards: array<Billboard>;
@group(0) @binding(30) var<uniform> sprite_tile_count: u32;

// A sprite or a window, where one column crosses it.
struct Layer {
    depth: f32,
    rows: u32,          // the rows of the strip that it covers, a bit for each
    extent: vec2<f32>,  // the rows of the picture that it lies between
    picture: Picture,
    u: f32,
    top: f32,           // the row of its picture's upper edge
    pixel: vec2<f32>,   // how much of its picture a pixel covers
    tint: u32,          // a colour, in which 128 changes nothing, and a label
    sun: u32,           // as in `Billboard`
}

// A layer's colour at one pixel, with its glow last. It is multiplied by `coverage`.
struct LayerTexel {
    colour: vec4<f32>,
    coverage: f32,
}

// What is left of the two lists, each as its next place and its end.
struct Layers {
    sprites: vec2<u32>,
    windows: vec2<u32>,
}

const WINDOW_TINT: u32 = 0x808080u | (DOOR_LABEL << LABEL_SHIFT);
// A window is mostly set in a wall, and is taken to be half in its shade.
const WINDOW_SUN: u32 = 0x80808080u;

// The tile that a workgroup draws in. Past the end of the list it is one beyond the picture.
fn sprite_tile(workgroup: vec3<u32>) -> vec2<u32> {
    let entry: u32 = listed_entry(workgroup);
    let packed: u32 = select(~0u, lists[sprite_tiles_start() + entry], entry < sprite_tile_count);
    return vec2(packed & 0xffffu, packed >> 16u);
}

fn layers_of(strip: Strip, tile: Tile) -> Layers {
    let window_count: u32 = window_count_in(strip.x, strip.top / TILE_SIZE);
    let sprites: vec2<u32> = tile.first_sprite + vec2(0u, tile.sprite_count);
    return Layers(sprites, MAX_SPANS + vec2(0u, window_count));
}

fn has_more(layers: Layers) -> bool {
    return layers.sprites.x < layers.sprites.y || layers.windows.x < layers.windows.y;
}

fn sprite_layer(strip: Strip, it: Billboard) -> Layer {
    let u: f32 = (f32(strip.x) + 0.5 - it.corner.x) / it.side;
    let rows: u32 = rows_within(strip, it.covered);
    let extent: vec2<f32> = vec2<f32>(it.covered.yw);
    let pixel: vec2<f32> = vec2(1.0 / it.side);
    return Layer(it.depth, rows, extent, it.picture, u, it.corner.y, pixel, it.tint, it.sun);
}

fn window_layer(strip: Strip, sight: Sight, window: Span) -> Layer {
    let ends: vec2<f32> = rows_of_face(window);
    let rows: u32 = rows_between(strip, first_rows(ends));
    let picture: Picture = textures[window.look & PAINT_VALUE].picture;
    let pixel: vec2<f32> = vec2(width_of_column(sight, window), window.depth * sight.pixel);
    let u: f32 = window.place;
    return Layer(window.depth, rows, ends, picture, u, ends.x, pixel, WINDOW_TINT, WINDOW_SUN);
}

fn take_nearest(layers: ptr<function, Layers>, strip: Strip, sight: Sight) -> Layer {
    let sprite: Layer = sprite_layer(strip, billboards[lists[layers.sprites.x]]);
    if HAS_WINDOWS {
        let window: Span = span_at(strip.x, layers.windows.x);
        let is_nearer: bool = layers.sprites.x == layers.sprites.y || window.depth < sprite.depth;
        if layers.windows.x < layers.windows.y && is_nearer {
            layers.windows.x++;
            return window_layer(strip, sight, window);
        }
    }
    layers.sprites.x++;
    return sprite;
}

// The rows of a strip whose surface lies beyond a depth. This is what lets a step hide a monster's
// feet, and a lintel its head.
fn rows_in_front(strip: Strip, sight: Sight, depth: f32) -> u32 {
    var rows: u32 = 0u;
    var slot: u32 = first_slot(strip.x, strip.top / TILE_SIZE);
    var top: f32 = 0.0;
    loop {
        let span: Span = span_at(strip.x, slot);
        var beyond: vec2<f32> = vec2(top, span.bottom);
        // A floor is beyond that depth above one row, and a ceiling below one.
        let crossing: f32 = sight.horizon + (sight.eye.z - span.place) / (depth * sight.pixel);
        if side_of(span) == DOWN {
            beyond.y = min(beyond.y, crossing);
        } else if side_of(span) == UP {
            beyond.x = max(beyond.x, crossing);
        }
        rows |= select(0u, rows_between(strip, first_rows(beyond)), span.depth > depth);
        top = span.bottom;
        slot++;
        continuing {
            break if top >= f32(strip.top + STRIP_ROWS) || slot >= MAX_SPANS;
        }
    }
    return rows;
}

// The ends of what a layer has of the strip's tile.
fn rows_in_tile(strip: Strip, layer: Layer) -> vec2<f32> {
    let tile_top: f32 = f32(strip.top / TILE_SIZE * TILE_SIZE);
    return clamp(layer.extent, vec2(tile_top), vec2(tile_top + f32(TILE_SIZE)));
}

// The light at both of those ends. A layer shows the side that is turned to the camera.
fn light_down(strip: Strip, sight: Sight, lighting: Lighting, layer: Layer) -> LightRamp {
    if !IS_LIT {
        return NO_LIGHT;
    }
    let rows: vec2<f32> = rows_in_tile(strip, layer);
    let to_camera: vec3<f32> = vec3(-normalize(sight.ray), 0.0);
    let above: vec3<f32> = light_at(lighting, point_at(sight, rows.x, layer.depth), to_camera);
    let below: vec3<f32> = light_at(lighting, point_at(sight, rows.y, layer.depth), to_camera);
    return light_ramp(rows.x, above, rows.y, below);
}
