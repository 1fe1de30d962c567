// Reading the tile grid. The pass declares `tiles`, which holds two to a word.

// 0 if the cell is open, and else its material's index plus one. Beyond the map all is wall.
fn tile_at(view: Frame, from_camera: vec2<i32>) -> u32 {
    let cell: vec2<u32> = bitcast<vec2<u32>>(view.camera_cell + from_camera);
    let index: u32 = cell.y * view.map_size.x + cell.x;
    let tile: u32 = (tiles[index / 2u] >> (index % 2u * 16u)) & 0xffffu;
    return select(1u, tile, all(cell < view.map_size));
}
