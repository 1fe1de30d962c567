// Reading the tile grid, and the blocks that sum it up.

// The map's tiles, packed two to a word.
@group(0) @binding(12) var<storage, read> tiles: array<u32>;
@group(0) @binding(13) var<storage, read> materials: array<Material>;
// A word for each square of cells. Its lower half has a bit for each cell that is not open. If
// there are any, the upper half has one for each that holds a part. If there are none, it has how
// many rings of blocks around this one are all open too.
@group(0) @binding(14) var blocks: texture_storage_2d<r32uint, read>;

fn on_map(view: Frame, from_camera: vec2<i32>) -> vec2<u32> {
    return bitcast<vec2<u32>>(view.camera_cell + from_camera);
}

// A cell's tile: 0 if it is open, and else its material's index plus one. Beyond the map all is
// wall.
fn tile_at(view: Frame, from_camera: vec2<i32>) -> u32 {
    let cell: vec2<u32> = on_map(view, from_camera);
    let index: u32 = cell.y * view.map_size.x + cell.x;
    let tile: u32 = (tiles[index / 2u] >> (index % 2u * 16u)) & 0xffffu;
    return select(1u, tile, all(cell < view.map_size));
}

fn block_at(view: Frame, from_camera: vec2<i32>) -> u32 {
    let cell: vec2<u32> = on_map(view, from_camera);
    return select(0xffffu, textureLoad(blocks, cell / BLOCK_CELLS).x, all(cell < view.map_size));
}

fn bit_in_block(view: Frame, from_camera: vec2<i32>) -> u32 {
    let within: vec2<u32> = on_map(view, from_camera) % BLOCK_CELLS;
    return within.y * BLOCK_CELLS + within.x;
}

// How many cells beyond this one are surely open, along each axis. Negative if it is not open.
fn clear_ahead(view: Frame, from_camera: vec2<i32>, ascending: vec2<bool>) -> vec2<i32> {
    let block: u32 = block_at(view, from_camera);
    let within: vec2<u32> = on_map(view, from_camera) % BLOCK_CELLS;
    let to_edge: vec2<u32> = select(within, BLOCK_CELLS - 1u - within, ascending);
    let own: i32 = -i32((block >> bit_in_block(view, from_camera)) & 1u);
    let far: vec2<i32> = vec2<i32>(to_edge + (block >> 16u) * BLOCK_CELLS);
    return select(vec2(own), far, (block & 0xffffu) == 0u);
}
