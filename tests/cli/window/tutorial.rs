//! Follows `docs/modding.md`, block by block. A script paints in Tiled what the page's table lists.

use super::desktop::{Desktop, Game, eventually};
use crate::sandbox::*;

const PAGE: &str = include_str!("../../../docs/modding.md");

fn painting() -> String {
    let rows = PAGE.lines().skip_while(|it| !it.starts_with("| Layer |")).skip(2);
    let strokes = rows.take_while(|it| it.starts_with('|')).map(|row| {
        let cells = Vec::from_iter(row.split('|').map(|it| it.trim().trim_matches('`')));
        format!("paint(map, '{}', '{}', '{}', {});", cells[1], cells[2], cells[3], cells[4])
    });
    String::from_iter(strokes) + "tiled.trigger('Save');"
}

#[test]
fn the_tutorial_ends_with_a_zip_that_has_a_creature_a_level_and_a_language() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    let folders = std::env::var("PATH").unwrap();
    let shell = |script: &str| {
        let mut command = sandbox.program("sh");
        let own = BINARY.strip_suffix("/cub3d").unwrap();
        command.args(["-ec", script]).env("PATH", format!("{own}:{folders}"));
        command
    };
    let (mut game, mut printed): (Option<Game>, _) = (None, String::new());
    for block in PAGE.split("```sh\n").skip(1).map(|it| it.split("```").next().unwrap()) {
        if block.starts_with("tiled ") {
            sandbox.with_hand(shell(block), &painting());
            let game = game.take().unwrap();
            // The mossling comes for the player, who has stood still all along.
            let is_mossling =
                |pixel: &image::Rgb<u8>| pixel.0[1] > 150 && pixel.0[2] < 90 && pixel.0[0] < 160;
            eventually("the mossling", || {
                game.screenshot()
                    .filter(|it| it.pixels().filter(|it| is_mossling(it)).count() > 5000)
            });
            game.press_close_button();
            assert!(game.wait_for_exit().succeeds().stderr.contains("eloaded"));
        } else if block.contains("--watch") || block.starts_with("cub3d moss.zip") {
            game = Some(desktop.launch(shell(&format!("exec {block}"))));
            game.iter().for_each(|it| drop(eventually("a picture", || it.screenshot())));
        } else {
            let run = Run::of(shell(block)).succeeds();
            assert_eq!(run.stderr, "", "{block}");
            printed += &run.stdout;
        }
    }
    let game = game.unwrap();
    game.press_close_button();
    game.wait_for_exit().succeeds();
    let quoted = PAGE.split('`').find(|it| it.starts_with("mod   ")).unwrap();
    assert!(printed.contains(quoted), "{printed}");

    let friend = Sandbox::new();
    friend.write("moss.zip", std::fs::read(sandbox.path("moss.zip")).unwrap());
    assert!(friend.frame("moss.zip --lang fr") == sandbox.image("grove.png"));
    // Half a second at the mod's 4 tiles a second.
    let state = friend.state("moss.zip", "30 forward");
    assert!(state["enemies"] == 1 && (state["x"].as_f64().unwrap() - 3.5).abs() < 1e-9, "{state}");
    let state = friend.state("moss.zip", "240 fire");
    assert!(state["enemies"] == 0 && state["score"] == 150, "{state}");
}
