// Lists the sprites and the lights that can touch each tile of the picture, so that a pixel pays
// for no others. One invocation takes one tile.

@group(0) @binding(6) var bounds: texture_2d<u32>;
@group(0) @binding(8) var<storage, read> bin_depths: array<f32>;
@group(0) @binding(15) var<storage, read> billboards: array<Billboard>;
@group(0) @binding(16) var<storage, read> bin_counts: array<u32>;
@group(0) @binding(17) var<storage, read_write> lists: array<u32>;
@group(0) @binding(18) var<storage, read_write> tiles: array<Tile>;
@group(0) @binding(19) var<uniform> lights: array<Light, MAX_LIGHTS>;
// How many tiles have any sprite or window, and the workgroups that `blend_sprites` needs for them.
@group(0) @binding(30) var<storage, read_write> sprite_tile_count: atomic<u32>;
@group(0) @binding(31) var<storage, read_write> sprite_workgroups: array<atomic<u32>, 3>;

// A liquid reflects this many of the nearest sprites in its column of tiles.
const MAX_REFLECTED_SPRITES: u32 = 256u;

// What all the columns of a tile show, taken together.
struct Depths {
    lit: vec2<f32>,  // the depths of the nearest and the farthest surface that takes light
    farthest: f32,
    has_windows: bool,
    has_liquid: bool,
}

fn depths_in(tile: vec2<u32>) -> Depths {
    var all: Depths = Depths(vec2(FAR, 0.0), 0.0, false, false);
    let end: u32 = min((tile.x + 1u) * TILE_SIZE, frame.size.x);
    for (var x: u32 = tile.x * TILE_SIZE; x < end; x++) {
        let texel: vec4<u32> = textureLoad(bounds, vec2(x, tile.y), 0);
        let depths: vec3<f32> = bitcast<vec3<f32>>(texel.yzw);
        all.lit = vec2(min(all.lit.x, depths.x), max(all.lit.y, depths.y));
        all.farthest = max(all.farthest, depths.z);
        all.has_windows |= (texel.x >> 16u) > 0u;
        if HAS_LIQUID {
            all.has_liquid |= (texel.x & SHOWS_LIQUID) != 0u;
        }
    }
    return all;
}

struct Sprites {
    first: u32,
    count: u32,
    depths: vec2<f32>,  // the depths of the nearest and the farthest sprite
}

// Lists the sprites that touch a tile. They are picked from its sorted bin, and so stay in order.
fn list_sprites(tile: vec2<u32>, farthest: f32) -> Sprites {
    let in_bin: u32 = min(bin_counts[tile.x], frame.bin_capacity);
    let rows: vec2<u32> = (tile.y + vec2(0u, 1u)) * TILE_SIZE;
    var found: Sprites = Sprites(list_start(tile_index(tile), SPRITES), 0u, vec2(FAR, 0.0));
    for (var place: u32 = 0u; place < in_bin; place++) {
        let sprite: u32 = lists[bin_start(tile.x) + place];
        let covered: vec4<u32> = billboards[sprite].covered;
        let depth: f32 = billboards[sprite].depth;
        if covered.y < rows.y && covered.w > rows.x && depth < farthest {
            if found.count == LIST_LENGTH {
                return Sprites(bin_start(tile.x), in_bin, vec2(found.depths.x, farthest));
            }
            lists[found.first + found.count] = sprite;
            found.count++;
            found.depths = vec2(min(found.depths.x, depth), depth);
        }
    }
    return found;
}

// Lists a tile's lights, and returns how many it has. Between two depths, all that a tile shows
// lies in a thin cone round the line of sight through its centre. A light counts if its sphere
// comes near enough to that line. What a liquid reflects is somewhere above the line, so for that
// heights are left out.
fn list_lights(tile: vec2<u32>, list: u32, depths: vec2<f32>, is_any_height: bool) -> u32 {
    if !IS_LIT || depths.x > depths.y {
        return 0u;
    }
    let centre: vec2<f32> = (vec2<f32>(tile) + 0.5) * f32(TILE_SIZE);
    let descent: f32 = (centre.y - frame.centre.y) / frame.focal_length;
    let line: vec3<f32> = vec3(ray_through(centre.x), select(-descent, 0.0, is_any_height));
    let spread: f32 = f32(TILE_SIZE) * sqrt(0.5) / frame.focal_length;
    let start: u32 = list_start(tile_index(tile), list);
    var count: u32 = 0u;
    for (var index: u32 = 0u; index < frame.light_count; index++) {
        let light: Light = lights[index];
        let way: vec3<f32> = light.position - frame.eye;
        let away: vec3<f32> = vec3(way.xy, select(way.z, 0.0, is_any_height));
        let nearest: f32 = clamp(dot(away, line) / dot(line, line), depths.x, depths.y);
        let deepest_lit: f32 = min(dot(away.xy, frame.forward) + light.radius, depths.y);
        if distance(away, line * nearest) < light.radius + spread * deepest_lit {
            if count == LIST_LENGTH {
                return frame.light_count;
            }
            lists[start + count] = index;
            count++;
        }
    }
    return count;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn cull_tiles(@builtin(global_invocation_id) id: vec3<u32>) {
    let tile: vec2<u32> = id.xy;
    if tile.x >= frame.tile_count.x {
        return;
    }
    let depths: Depths = depths_in(tile);
    let sprites: Sprites = list_sprites(tile, depths.farthest);
    // Windows share the sprites' lights, and may be at any depth.
    let anywhere: vec2<f32> = vec2(0.0, depths.farthest);
    var in_front: vec2<f32> = select(sprites.depths, anywhere, depths.has_windows);
    var reflected_sprites: u32 = 0u;
    if HAS_LIQUID {
        // So does all that a liquid reflects.
        in_front = select(in_front, vec2(0.0, bin_depths[tile.x]), depths.has_liquid);
        reflected_sprites = min(bin_counts[tile.x], MAX_REFLECTED_SPRITES);
    }
    tiles[tile_index(tile)] = Tile(
        sprites.first,
        sprites.count,
        list_lights(tile, SURFACE_LIGHTS, depths.lit, false),
        list_lights(tile, SPRITE_LIGHTS, in_front, depths.has_liquid),
        reflected_sprites,
    );
    if sprites.count > 0u || depths.has_windows {
        let entry: u32 = atomicAdd(&sprite_tile_count, 1u);
        lists[sprite_tiles_start() + entry] = tile.x | (tile.y << 16u);
        let rows: u32 = (entry / LISTED_ACROSS + 1u) * TILE_SIZE;
        atomicMax(&sprite_workgroups[1], rows / (STRIPS_PER_WORKGROUP * STRIP_ROWS));
    }
}
