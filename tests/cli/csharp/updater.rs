//! The updater, against a server on loopback that fails in each way that a real one does.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::{build, compile, run, write_sheet};
use crate::builds::contents;
use crate::sandbox::{Run, Sandbox};

const MANIFEST: &str = "manifest-binary.json";

#[derive(Clone)]
enum Answer {
    Status(u16),
    Body(Vec<u8>),
    /// Closes the connection without a word.
    Drop,
    /// Closes it halfway through the file.
    Cut,
    /// Keeps it open, and says nothing.
    Silence,
}

/// A cache with the first version of three tables, and a server with the second, in which `A` is
/// the same, `B` and `불` are new, `C` has changed and `D` is gone.
struct Scene {
    sandbox: Sandbox,
    old: BTreeMap<PathBuf, Option<Vec<u8>>>,
}

/// The files of a folder, without the updater's empty lock.
fn data_in(sandbox: &Sandbox, folder: &str) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    contents(sandbox, folder).into_iter().filter(|(name, _)| !name.ends_with(".lock")).collect()
}

impl Scene {
    fn new() -> Self {
        let mut scene = Self { sandbox: Sandbox::new(), old: BTreeMap::new() };
        scene.publish(&[("A", 1), ("C", 1), ("D", 1)]);
        compile(&scene.sandbox, include_str!("Update.cs"));
        assert_eq!(scene.update("", &[]).0.succeeds().stdout, "A.bytes C.bytes D.bytes\n");
        scene.old = data_in(&scene.sandbox, "cache");
        assert!(scene.old == data_in(&scene.sandbox, "data/out/tables"));
        scene.publish(&[("A", 1), ("B", 2), ("C", 2), ("불", 2)]);
        scene
    }

    fn publish(&self, tables: &[(&str, u8)]) {
        let tables = tables
            .iter()
            .map(|(name, id)| format!(":table {name}\n:field|id\n:type|int\n|{id}\n\n"));
        write_sheet(&self.sandbox, "All", &tables.collect::<String>());
        build(&self.sandbox, "");
    }

    /// Runs the updater. The first requests for `file` get `answers`, and the rest the truth.
    /// Returns the run, and when each request for `file` came.
    fn update(&self, file: &str, answers: &[Answer]) -> (Run, Vec<Instant>) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        std::thread::scope(|scope| {
            let server = scope.spawn(|| self.serve(&listener, file, answers));
            let run = run(&self.sandbox, &format!("http://{address}/tables cache"));
            // A connection with no request ends the server.
            drop(TcpStream::connect(address));
            (run, server.join().unwrap())
        })
    }

    fn serve(&self, listener: &TcpListener, file: &str, answers: &[Answer]) -> Vec<Instant> {
        let (mut times, mut held) = (Vec::new(), Vec::new());
        for mut stream in listener.incoming().map(Result::unwrap) {
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
            let Some(path) = head.first().and_then(|line| line.split(' ').nth(1)) else { break };
            let name = path.strip_prefix("/tables/").unwrap().replace("%EB%B6%88", "불");
            let truth = fs::read(self.sandbox.path("data/out/tables").join(&name)).unwrap();
            times.extend((name == file).then(Instant::now));
            let answer = (name == file).then(|| answers.get(times.len() - 1)).flatten();
            let (status, length, body) = match answer {
                None => (200, truth.len(), &truth[..]),
                Some(Answer::Status(status)) => (*status, 0, &[][..]),
                Some(Answer::Body(body)) => (200, body.len(), &body[..]),
                Some(Answer::Cut) => (200, truth.len(), &truth[..truth.len() / 2]),
                Some(Answer::Drop) => continue,
                Some(Answer::Silence) => {
                    held.push(stream);
                    continue;
                }
            };
            let head = format!(
                "HTTP/1.1 {status} X\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n"
            );
            let _ = stream.write_all(&[head.as_bytes(), body].concat());
        }
        times
    }

    /// Returns how often `file` was asked for.
    #[track_caller]
    fn fails(&self, file: &str, answer: Answer, cause: &str) -> usize {
        let (run, times) = self.update(file, &vec![answer; 9]);
        run.fails(1, cause);
        assert!(data_in(&self.sandbox, "cache") == self.old, "{cause}");
        times.len()
    }

    #[track_caller]
    fn assert_is_new(&self) {
        assert!(data_in(&self.sandbox, "cache") == data_in(&self.sandbox, "data/out/tables"));
    }
}

#[test]
#[ignore = "needs Mono"]
fn it_fetches_only_what_changed_and_removes_what_is_gone() {
    let scene = Scene::new();
    let (run, times) = scene.update("A.bytes", &[]);
    assert_eq!((&*run.succeeds().stdout, times.len()), ("B.bytes C.bytes 불.bytes D.bytes\n", 0));
    scene.assert_is_new();
    assert_eq!(scene.update("", &[]).0.succeeds().stdout, "\n");
    scene.sandbox.write("cache/A.bytes", "damaged");
    scene.sandbox.write(&format!("cache/{MANIFEST}"), "damaged");
    assert_eq!(scene.update("", &[]).0.succeeds().stdout, "A.bytes\n");
    scene.assert_is_new();
}

#[test]
#[ignore = "needs Mono"]
fn a_passing_failure_is_tried_three_times_and_any_other_once() {
    let scene = Scene::new();
    for answer in
        [Answer::Drop, Answer::Cut, Answer::Status(408), Answer::Status(429), Answer::Status(500)]
    {
        assert_eq!(scene.fails("C.bytes", answer, "C.bytes"), 3);
    }
    assert_eq!(scene.fails(MANIFEST, Answer::Status(503), MANIFEST), 3);
    assert_eq!(scene.fails("C.bytes", Answer::Status(404), "404"), 1);
    assert_eq!(scene.fails("C.bytes", Answer::Status(403), "403"), 1);
    let stale = scene.old[&PathBuf::from("C.bytes")].clone().unwrap();
    assert_eq!(scene.fails("C.bytes", Answer::Body(stale), "C.bytes is not the file"), 1);
    assert_eq!(scene.fails("C.bytes", Answer::Body(vec![0; 99_999]), "is longer than"), 1);

    let (run, times) = scene.update("C.bytes", &[Answer::Status(429), Answer::Drop]);
    run.succeeds();
    scene.assert_is_new();
    // A wait is never shorter than it was asked to be, however busy the machine is.
    assert!(times[1] - times[0] >= Duration::from_millis(490));
    assert!(times[2] - times[1] >= Duration::from_millis(990));
}

#[test]
#[ignore = "needs Mono"]
fn a_silent_server_is_given_up_on_and_asked_again() {
    let scene = Scene::new();
    scene.update(MANIFEST, &[Answer::Silence]).0.succeeds();
    scene.assert_is_new();
}

#[test]
#[ignore = "needs Mono"]
fn a_manifest_that_is_damaged_or_leads_out_of_the_cache_is_refused() {
    let scene = Scene::new();
    let manifest =
        fs::read_to_string(scene.sandbox.path("data/out/tables").join(MANIFEST)).unwrap();
    for name in [
        "../B.bytes",
        "..\\\\B.bytes",
        "\\u002e\\u002e\\u002fB",
        "/tmp/B",
        "C:B",
        "..",
        "",
        "nul.bytes",
        "a.BYTES",
        MANIFEST,
    ] {
        scene.fails(
            MANIFEST,
            Answer::Body(manifest.replace("B.bytes", name).into()),
            "a name that cannot be used",
        );
    }
    for (text, cause) in [
        ("<html>Sign in</html>", "is not JSON"),
        (&manifest[..manifest.len() - 9], "is not JSON"),
        (&"[".repeat(99_999), "is not JSON"),
        ("{}", "has no Items"),
        (&manifest.replace("\"Version\": 1", "\"Version\": 2"), "newer version"),
    ] {
        scene.fails(MANIFEST, Answer::Body(text.into()), cause);
    }
    // Nor can the cached manifest have a file removed outside.
    scene.sandbox.write(&format!("cache/{MANIFEST}"), manifest.replace("B.bytes", "../room.cub"));
    scene.update("", &[]).0.succeeds();
    assert!(scene.sandbox.path("room.cub").exists());
}

#[test]
#[ignore = "needs Mono"]
fn files_that_were_moved_before_a_failure_or_a_kill_are_put_back() {
    let mut scene = Scene::new();
    // `B` and `C` are in place by the time that this is met.
    fs::create_dir(scene.sandbox.path("cache/불.bytes")).unwrap();
    scene.old.insert("불.bytes".into(), None);
    scene.fails("", Answer::Drop, "cannot update");

    // This is what a kill at that point leaves.
    fs::create_dir(scene.sandbox.path("cache/.backup")).unwrap();
    fs::rename(scene.sandbox.path("cache/C.bytes"), scene.sandbox.path("cache/.backup/C.bytes"))
        .unwrap();
    for (name, text) in
        [(".backup/B.bytes", ""), ("B.bytes", "new"), ("C.bytes", "new"), (".staging/x", "new")]
    {
        scene.sandbox.write(&format!("cache/{name}"), text);
    }
    scene.fails(MANIFEST, Answer::Status(404), "404");
}
