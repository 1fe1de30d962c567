//! The textbook CPU raycaster that the benchmark compares with: one thread, textured planes by
//! rows, each column from top to bottom, then sorted sprites from back to front. Nothing else may
//! use it.

use glam::{IVec2, UVec2, Vec2};

use crate::scene::{Environment, Filter, Fog, Plane, Scene};

pub(super) struct Baseline {
    size: UVec2,
    /// The colours of the ceiling and the floor, or `None` if they are textured.
    colours: Option<[u32; 2]>,
    fog: Option<Fog>,
    textures: Vec<Texture>,
    pixels: Vec<u32>,
    depths: Vec<f32>,
}

struct Texture {
    width: usize,
    height: usize,
    texels: Vec<u32>,
}

impl Texture {
    /// The texels down the column at `u`, for the rows of something `tall` pixels high.
    fn column(&self, u: f32, tall: f32, top: f32, first_row: usize) -> impl Iterator<Item = u32> {
        let x = ((u * self.width as f32) as usize).min(self.width - 1);
        // Rows step through the texture in fixed point, with 32 bits of fraction.
        let scale = f64::from(self.height as f32 / tall) * 2_f64.powi(32);
        let (start, step) =
            ((f64::from(first_row as f32 + 0.5 - top) * scale) as u64, scale as u64);
        (0..).map(move |row| {
            self.texels
                [(((start + row * step) >> 32) as usize).min(self.height - 1) * self.width + x]
        })
    }
}

/// Fog at one depth, in 256ths. Red and blue are far enough apart to share one multiplication.
#[derive(Clone, Copy)]
struct FogBlend {
    kept: u32,
    added: [u32; 2],
}

impl FogBlend {
    fn new(fog: Option<Fog>, depth: f32) -> Self {
        let part = fog.map_or(0, |fog| ((depth / fog.distance).min(1.0) * 256.0) as u32);
        let colour = fog.map_or(0, |fog| pack(fog.colour));
        Self { kept: 256 - part, added: [(colour & 0xff_00ff) * part, (colour & 0xff00) * part] }
    }

    fn over(self, texel: u32) -> u32 {
        let red_and_blue = ((texel & 0xff_00ff) * self.kept + self.added[0]) & 0xff00_ff00;
        (red_and_blue | ((texel & 0xff00) * self.kept + self.added[1]) & 0xff_0000) >> 8
    }
}

fn pack([red, green, blue]: [u8; 3]) -> u32 {
    u32::from_le_bytes([red, green, blue, 255])
}

struct View {
    position: Vec2,
    forward: Vec2,
    focal_length: f32,
    centre: Vec2,
}

impl Baseline {
    /// `None` unless the scene has only whole walls, still sprites, fog, and two planes of one
    /// kind, with exact texels.
    pub(super) fn new(scene: &Scene, size: UVec2) -> Option<Self> {
        let Environment { floor, ceiling, fog, ambient, .. } = scene.environment;
        let colours = match [ceiling, floor] {
            [Plane::Colour(above), Plane::Colour(below)] if fog.is_none() => {
                Some([above, below].map(pack))
            }
            [Plane::Texture(_), Plane::Texture(_)] => None,
            _ => return None,
        };
        let is_beyond_it = ambient.is_some()
            || scene.filter != Filter::Nearest
            || scene.map.terrain.is_some()
            || scene.sprites.iter().any(|sprite| sprite.size != 1.0)
            || scene.materials.iter().any(|material| material.part.is_some())
            || scene.textures.iter().any(|texture| texture.frames * texture.directions > 1)
            || !(scene.actors.is_empty() && scene.overlay.is_empty());
        if is_beyond_it {
            return None;
        }
        let textures =
            scene.textures.iter().map(|texture| texture.whole_sheet()).map(|image| Texture {
                width: image.width() as usize,
                height: image.height() as usize,
                texels: image.pixels().map(|texel| u32::from_le_bytes(texel.0)).collect(),
            });
        Some(Self {
            size,
            colours,
            fog,
            textures: textures.collect(),
            pixels: vec![0; size.element_product() as usize],
            depths: vec![0.0; size.x as usize],
        })
    }

    /// Draws a frame, and returns its pixels row by row, with red in the lowest byte.
    pub(super) fn draw(&mut self, scene: &Scene) -> &[u32] {
        let view = View {
            position: scene.camera.position.as_vec2(),
            forward: scene.camera.forward.as_vec2(),
            focal_length: scene.camera.focal_length(self.size) as f32,
            centre: self.size.as_vec2() / 2.0,
        };
        if let Environment {
            floor: Plane::Texture(floor), ceiling: Plane::Texture(ceiling), ..
        } = scene.environment
        {
            self.draw_planes(&view, [ceiling, floor]);
        }
        for x in 0..self.size.x as usize {
            self.draw_column(scene, &view, x);
        }
        self.draw_sprites(scene, &view);
        &self.pixels
    }

    fn draw_planes(&mut self, view: &View, textures: [u32; 2]) {
        for (y, row) in self.pixels.chunks_exact_mut(self.size.x as usize).enumerate() {
            let below = y as f32 + 0.5 - view.centre.y;
            let Texture { width, height, texels } =
                &self.textures[textures[usize::from(below > 0.0)] as usize];
            let depth = 0.5 * view.focal_length / below.abs().max(0.5);
            let step = view.forward.perp() * (depth / view.focal_length);
            let start = view.position + view.forward * depth + step * (0.5 - view.centre.x);
            // In fixed point with 32 bits of fraction, so that overflow repeats the texture.
            let fixed = |tiles: Vec2| (tiles.as_dvec2() * 2_f64.powi(32)).as_i64vec2().as_uvec2();
            let (mut at, step, fog_blend) =
                (fixed(start), fixed(step), FogBlend::new(self.fog, depth));
            for pixel in row {
                let within = |at: u32, side: usize| ((u64::from(at) * side as u64) >> 32) as usize;
                *pixel =
                    fog_blend.over(texels[within(at.y, *height) * width + within(at.x, *width)]);
                at = at.wrapping_add(step);
            }
        }
    }

    fn draw_column(&mut self, scene: &Scene, view: &View, x: usize) {
        let ray = view.forward
            + view.forward.perp() * ((x as f32 + 0.5 - view.centre.x) / view.focal_length);
        let (depth, texture, u) = cast(scene, view.position, ray);
        self.depths[x] = depth;

        let tall = view.focal_length / depth;
        let top = view.centre.y - tall / 2.0;
        let rows = covered(top, tall, self.size.y);
        let width = self.size.x as usize;
        let texels = rows.clone().zip(self.textures[texture].column(u, tall, top, rows.start));
        let Some([ceiling, floor]) = self.colours else {
            let fog_blend = FogBlend::new(self.fog, depth);
            return texels
                .for_each(|(y, texel)| self.pixels[y * width + x] = fog_blend.over(texel));
        };
        for y in 0..rows.start {
            self.pixels[y * width + x] = ceiling;
        }
        for (y, texel) in texels {
            self.pixels[y * width + x] = texel;
        }
        for y in rows.end..self.size.y as usize {
            self.pixels[y * width + x] = floor;
        }
    }

    fn draw_sprites(&mut self, scene: &Scene, view: &View) {
        let project = |sprite: &crate::scene::Sprite| {
            let away = sprite.position - view.position;
            (away.dot(view.forward), away.dot(view.forward.perp()), sprite.texture as usize)
        };
        let mut ahead: Vec<_> =
            scene.sprites.iter().map(project).filter(|&(depth, ..)| depth > 1e-4).collect();
        ahead.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (depth, lateral, texture) in ahead {
            let tall = view.focal_length / depth;
            let fog_blend = self.fog.map(|_| FogBlend::new(self.fog, depth));
            let corner = view.centre + Vec2::new(lateral - 0.5, -0.5) * tall;
            let rows = covered(corner.y, tall, self.size.y);
            for x in covered(corner.x, tall, self.size.x).filter(|&x| depth < self.depths[x]) {
                let texels = self.textures[texture].column(
                    (x as f32 + 0.5 - corner.x) / tall,
                    tall,
                    corner.y,
                    rows.start,
                );
                for (y, texel) in rows.clone().zip(texels).filter(|(_, texel)| texel >> 24 != 0) {
                    self.pixels[y * self.size.x as usize + x] =
                        fog_blend.map_or(texel, |fog_blend| fog_blend.over(texel));
                }
            }
        }
    }
}

/// The pixels, below `limit`, whose centres lie within `length` after `start`.
fn covered(start: f32, length: f32, limit: u32) -> std::ops::Range<usize> {
    let pixel = |edge: f32| ((edge - 0.5).ceil() as usize).min(limit as usize);
    pixel(start)..pixel(start + length)
}

/// The depth, texture and `u` of the wall that a ray hits.
fn cast(scene: &Scene, origin: Vec2, ray: Vec2) -> (f32, usize, f32) {
    let step = IVec2::select(ray.cmplt(Vec2::ZERO), IVec2::NEG_ONE, IVec2::ONE);
    let delta = ray.abs().max(Vec2::splat(1e-20)).recip();
    let mut cell = origin.floor().as_ivec2();
    let mut next = ((cell + step.max(IVec2::ZERO)).as_vec2() - origin).abs() * delta;
    loop {
        let axis = usize::from(next.y <= next.x);
        let depth = next[axis];
        next[axis] += delta[axis];
        cell[axis] += step[axis];
        // A valid map is closed, so the ray stays within it.
        let tile = scene.map.tiles[cell.y as usize * scene.map.size.x as usize + cell.x as usize];
        if tile != 0 {
            let along = (origin + ray * depth - cell.as_vec2())[1 - axis];
            let (face, u) = match (axis, step[axis]) {
                (1, -1) => (0, along),
                (0, 1) => (1, along),
                (1, _) => (2, 1.0 - along),
                _ => (3, 1.0 - along),
            };
            return (
                depth.max(1e-4),
                scene.materials[tile as usize - 1].textures[face] as usize,
                u,
            );
        }
    }
}
