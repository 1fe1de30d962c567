//! `bench --report`.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::RgbImage;

use crate::sandbox::*;

fn page(sandbox: &Sandbox) -> String {
    std::fs::read_to_string(sandbox.path("page.html")).unwrap()
}

/// Every picture of the page, each of which must be within it.
fn pictures(page: &str) -> Vec<RgbImage> {
    let sources = page.split(" src=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    let decode = |source: &str| {
        let (_, data) = source.strip_prefix("data:image/").unwrap().split_once(";base64,").unwrap();
        image::load_from_memory(&BASE64_STANDARD.decode(data).unwrap()).unwrap().into_rgb8()
    };
    sources.map(decode).collect()
}

#[test]
fn a_failed_check_leaves_a_whole_page_with_its_plots_and_pictures() {
    let sandbox = Sandbox::new();
    for (file, pass) in [("shade", "shade"), ("surfaces", "shade_surfaces")] {
        sandbox.write(
            &format!("mine/{file}.wgsl"),
            format!("@compute @workgroup_size(1) fn {pass}() {{}}"),
        );
    }
    let command = "bench room.cub --size 1440x90 --frames 1 --time-limit 0 --shaders mine";
    let run =
        sandbox.run(&format!("{command} --report page.html --check --json")).fails(1, "wrong");
    assert_eq!(run.json()["results"].as_array().unwrap().len(), 1);

    let page = page(&sandbox);
    for wanted in
        ["Check failed", "surfaces.wgsl did not run", "time of each frame", "at each size"]
    {
        assert!(page.contains(wanted), "{wanted}");
    }
    assert!(["360x22", "720x45", "1080x67"].iter().all(|smaller| page.contains(smaller)));
    assert!(["<script", " href=", "url(", "://", "@import"].iter().all(|it| !page.contains(it)));
    let pictures = pictures(&page);
    let sizes = Vec::from_iter(pictures.iter().map(RgbImage::dimensions));
    assert_eq!(sizes, [[(720, 45); 3], [(48, 18); 3]].concat());
    // The close-ups are of the first wrong pixel, at the left edge.
    assert_eq!([&pictures[3], &pictures[4]].map(centre), [WEST, [0; 3]]);
}

#[cfg(unix)]
#[test]
fn a_user_s_names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("<i>&.cub", format!("{HEAD}{ROOM}"));
    sandbox.write("<u>\".wgsl", "fn effect(pixel: vec2<i32>) -> vec3<f32> { return vec3(1.0); }");
    sandbox
        .run("bench <i>&.cub --effect <u>\".wgsl --size 1x1 --frames 1 --report page.html")
        .succeeds();
    let page = page(&sandbox);
    assert!(page.contains("&lt;i&gt;&amp;.cub") && page.contains("&lt;u&gt;&quot;"));
    assert!(!page.contains("<i>") && !page.contains("<u>"));
    assert_eq!(Vec::from_iter(pictures(&page).iter().map(centre)), [[255; 3]]);
}
