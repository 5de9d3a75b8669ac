//! Downloads that hang, are cut off or are refused.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::{fs, io, thread};

use serde_json::json;

use crate::browser::Browser;
use crate::site;

/// What becomes of the game's module.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    /// Half comes, and the rest when the test says so.
    Hangs,
    CutOff,
    /// With no length in the headers, the browser takes the half for all there is.
    CutOffUnnoticed,
    Missing,
}

/// Serves the site with this fault. Returns its address, and the way to end a hang.
fn serve(fault: Fault) -> (String, Sender<()>) {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let url = format!("http://{}/balls/index.html", listener.local_addr().unwrap());
    let (go_on, signal) = mpsc::channel();
    thread::spawn(move || {
        // A browser may hang up on any connection.
        listener.incoming().flatten().for_each(|stream| _ = respond(stream, fault, &signal));
    });
    (url, go_on)
}

fn respond(mut stream: TcpStream, fault: Fault, signal: &Receiver<()>) -> io::Result<()> {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let path = head.first().and_then(|line| line.split(' ').nth(1)).unwrap_or_default();
    let body = fs::read(format!("{}{path}", site::FOLDER))?;
    let fault = path.ends_with(".wasm").then_some(fault);
    let status = if fault == Some(Fault::Missing) { "404 Not Found" } else { "200 OK" };
    let kind = if path.ends_with(".js") { "javascript" } else { "html" };
    write!(stream, "HTTP/1.0 {status}\r\nContent-Type: text/{kind}\r\n")?;
    if fault != Some(Fault::CutOffUnnoticed) {
        write!(stream, "Content-Length: {}\r\n", body.len())?;
    }
    let (first, second) = body.split_at(body.len() / 2);
    stream.write_all(&[b"\r\n", first].concat())?;
    if fault.is_none() || (fault == Some(Fault::Hangs) && signal.recv().is_ok()) {
        stream.write_all(second)?;
    }
    Ok(())
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn one_that_hangs_shows_its_progress_then_says_so_and_may_still_go_on() {
    let mut browser = Browser::blank();
    // The page's wait for a stall, cut short.
    let source =
        "const wait = setTimeout; setTimeout = (call, ms) => wait(call, Math.min(ms, 100))";
    browser.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": source}));
    let (url, go_on) = serve(Fault::Hangs);
    browser.navigate(&url);
    browser.wait_for("Math.abs(document.querySelector('progress')?.value - 0.5) < 0.001");
    browser.wait_until("the stall", |it| it.notice().starts_with("The download has stalled"));
    let notice = browser.notice();
    assert!(notice.contains(" MB") && notice.ends_with("Start again"), "{notice}");

    go_on.send(()).unwrap();
    browser.wait_for("document.getElementById('notice').hidden");
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn one_that_fails_says_so_in_plain_words() {
    let mut browser = Browser::blank();
    for (fault, words) in [
        (Fault::CutOff, "The download was cut off."),
        (Fault::CutOffUnnoticed, "The download was cut off."),
        (Fault::Missing, "The server answered with error 404."),
    ] {
        browser.navigate(&serve(fault).0);
        browser.wait_for("!window.isOld && document.querySelector('[role=alert]') !== null");
        let notice = browser.notice();
        let is_plain = notice.starts_with("The game could not be loaded") && notice.contains(words);
        assert!(is_plain && !notice.contains("Error"), "{fault:?}: {notice}");
    }
}
