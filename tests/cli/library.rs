//! The public library, held to what the command line draws.

use cub3d::{ErrorKind, Filter, Level, Pose, Renderer};
use image::{DynamicImage, RgbImage};

use crate::sandbox::*;

fn draw(renderer: &mut Renderer, pose: Pose) -> RgbImage {
    DynamicImage::from(renderer.render(pose, 160, 90).unwrap()).into_rgb8()
}

#[test]
fn the_library_draws_the_same_frame_and_refuses_the_same_arguments() {
    let sandbox = Sandbox::new();
    let mut renderer = Renderer::new(&Level::load(sandbox.path("room.cub")).unwrap()).unwrap();
    let drawn = renderer.render(Pose::new(2.2, 4.1, 33.0), 101, 57).unwrap();
    assert_eq!(
        image::DynamicImage::from(drawn).into_rgb8(),
        sandbox.frame("room.cub --pose 2.2,4.1,33 --size 101x57")
    );
    for (x, width) in [(0.5, 8), (f64::NAN, 8), (1.5, 0), (1.5, 8193)] {
        assert_eq!(
            renderer.render(Pose::new(x, 1.5, 0.0), width, 8).unwrap_err().kind(),
            ErrorKind::Argument
        );
    }
    assert_eq!(Level::load(sandbox.path("absent.cub")).unwrap_err().kind(), ErrorKind::File);
}

#[test]
fn the_filter_field_of_view_and_room_are_those_of_the_flags() {
    let sandbox = Sandbox::new();
    sandbox.write("tutorial.stage", include_str!("../../maps/tutorial.stage"));
    let saved =
        |flags: &str| sandbox.frame(&format!("tutorial.stage --size 160x90 --no-hud {flags}"));
    let level = Level::load(sandbox.path("tutorial.stage")).unwrap();
    assert_eq!((level.room_count(), level.start_in(0).unwrap()), (3, level.start()));
    let mut renderer = Renderer::new(&level).unwrap();
    let first = draw(&mut renderer, level.start());

    renderer.set_filter(Filter::Nearest);
    renderer.set_field_of_view(Some(110.0)).unwrap();
    assert!(draw(&mut renderer, level.start()) == saved("--filter nearest --fov 110"));
    renderer.set_room(2).unwrap();
    for degrees in [0.5, 180.0, f64::NAN] {
        let refusal = renderer.set_field_of_view(Some(degrees)).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::Argument);
    }
    for refusal in [renderer.set_room(3).unwrap_err(), level.start_in(3).unwrap_err()] {
        assert_eq!(refusal.kind(), ErrorKind::Argument);
        assert!(refusal.to_string().contains("there is no room 3: the last is 2"));
    }
    let drawn = draw(&mut renderer, level.start_in(2).unwrap());
    assert!(drawn == saved("--filter nearest --fov 110 --room 2"));

    renderer.set_filter(Filter::Smooth);
    renderer.set_field_of_view(None).unwrap();
    renderer.set_room(0).unwrap();
    assert!(draw(&mut renderer, level.start()) == first);
}

#[test]
fn depth_follows_the_field_of_view() {
    let sandbox = Sandbox::new();
    let mut renderer = Renderer::new(&Level::load(sandbox.path("room.cub")).unwrap()).unwrap();
    // The focal length is then half the width.
    renderer.set_field_of_view(Some(90.0)).unwrap();
    let depth = renderer.render_depth(Pose::new(3.5, 3.0, 0.0), 40, 30).unwrap();
    assert_eq!(depth.dimensions(), (40, 30));
    for (y, wanted) in [(15, 2.0), (29, 0.5 * 20.0 / 14.5)] {
        assert!((depth[(20, y)][0] - wanted).abs() < 1e-4, "row {y}");
    }
    for (x, width) in [(0.5, 8), (1.5, 0)] {
        let refusal = renderer.render_depth(Pose::new(x, 1.5, 0.0), width, 8).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::Argument);
    }
}
