//! A server of one folder, for this machine only.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Component, Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, anyhow};
use percent_encoding::percent_decode_str;
use tiny_http::{Header, Method, Request, Response, ResponseBox};

pub(crate) struct FileServer(tiny_http::Server);

impl FileServer {
    pub(crate) fn bind(port: u16) -> Result<Self> {
        tiny_http::Server::http((Ipv4Addr::LOCALHOST, port)).map(Self).map_err(|error| {
            anyhow!("cannot listen on port {port}: {error}; choose another with --port")
        })
    }

    pub(crate) fn url(&self) -> String {
        format!("http://{}/", self.0.server_addr())
    }

    /// Answers requests until the process ends.
    pub(crate) fn serve(&self, folder: &Path) -> Result<()> {
        let root = &folder.canonicalize().context("cannot find the site")?;
        thread::scope(|scope| {
            loop {
                let request = self.0.recv().context("cannot take a request")?;
                // A thread each, so that a stalled browser blocks no other. A disconnect is no error.
                scope.spawn(move || {
                    let response = response_to(root, &request);
                    request.respond(response).ok();
                });
            }
        })
    }
}

fn response_to(root: &Path, request: &Request) -> ResponseBox {
    let refuse = |code, text| Response::from_string(text).with_status_code(code).boxed();
    let header = |name, value: &str| Header::from_bytes(name, value).expect("a URL is ASCII");
    if !matches!(request.method(), Method::Get | Method::Head) {
        return refuse(405, "Only GET and HEAD are served.\n");
    }
    let (address, query) =
        request.url().split_at(request.url().find('?').unwrap_or(request.url().len()));
    if !address.ends_with('/') && resolve_path(root, address).is_some_and(|path| path.is_dir()) {
        // A page's relative links need the slash.
        let name = address.rsplit('/').next().unwrap_or_default();
        return Response::empty(302)
            .with_header(header("Location", &format!("./{name}/{query}")))
            .boxed();
    }
    let index = if address.ends_with('/') { "index.html" } else { "" };
    let path = resolve_path(root, &format!("{address}{index}")).filter(|path| path.is_file());
    let Some((file, path)) = path.and_then(|path| Some((File::open(&path).ok()?, path))) else {
        return refuse(404, "There is no such file.\n");
    };
    Response::from_file(file)
        .with_header(header("Content-Type", media_type(&path)))
        .with_header(header("Cache-Control", "no-cache"))
        .boxed()
}

/// What `address` names, if that exists and lies within `root`, even after links are followed.
fn resolve_path(root: &Path, address: &str) -> Option<PathBuf> {
    let relative = percent_decode_str(address.strip_prefix('/')?).decode_utf8().ok()?;
    let relative = Path::new(&*relative);
    let only_descends = relative.components().all(|part| matches!(part, Component::Normal(_)));
    let path = only_descends.then(|| root.join(relative))?.canonicalize().ok()?;
    path.starts_with(root).then_some(path)
}

fn media_type(path: &Path) -> &'static str {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("css") => "text/css",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tiny_http::TestRequest;

    use super::*;

    #[test]
    fn only_the_folder_is_served() {
        let outer = tempfile::tempdir().unwrap();
        let outer = outer.path().canonicalize().unwrap();
        let (root, private) = (outer.join("site"), outer.join("private"));
        fs::create_dir_all(root.join("a game")).unwrap();
        fs::write(root.join("a game/index.html"), "page").unwrap();
        fs::write(&private, "private").unwrap();
        #[cfg(unix)]
        std::os::unix::fs::symlink(&private, root.join("link")).unwrap();

        let status = |method, url: &str| {
            let request = TestRequest::new().with_method(method).with_path(url).into();
            response_to(&root, &request).status_code().0
        };
        assert_eq!(status(Method::Get, "/a%20game/?seed=1"), 200);
        assert_eq!(status(Method::Get, "/a%20game"), 302);
        assert_eq!(status(Method::Put, "/a%20game/"), 405);
        let absolute = format!("/{}", private.display());
        for url in ["/../private", "/%2e%2e%2fprivate", "/link", &absolute, "/%00", "/%ff", "/", ""]
        {
            assert_eq!(status(Method::Get, url), 404, "{url}");
        }
    }

    #[test]
    fn it_listens_on_loopback_and_names_a_port_that_is_taken() {
        let first = FileServer::bind(0).unwrap();
        let address = first.0.server_addr().to_ip().unwrap();
        assert!(address.ip().is_loopback());
        let error = FileServer::bind(address.port()).err().unwrap().to_string();
        assert!(error.starts_with(&format!("cannot listen on port {}", address.port())));
    }
}
