//! A timeline's threads, each with a number and perhaps a name.

use std::collections::HashMap;

use crate::text::label;

const MAX_THREADS: usize = 100_000;

pub(super) type ThreadId = usize;

#[derive(Default)]
pub(super) struct Threads {
    /// By the process and the thread, as they are written.
    ids: HashMap<[String; 2], ThreadId>,
    names: Vec<String>,
    /// Most entries are on the thread of the one before.
    latest: Option<([String; 2], ThreadId)>,
}

impl Threads {
    pub(super) fn id(&mut self, written: [&str; 2]) -> Result<ThreadId, String> {
        if let Some((key, id)) = &self.latest
            && *key == written
        {
            return Ok(*id);
        }
        let key = written.map(label);
        let id = *self.ids.entry(key.clone()).or_insert(self.names.len());
        if id == MAX_THREADS {
            return Err(format!("the timeline has over {MAX_THREADS} threads"));
        }
        if id == self.names.len() {
            self.names.push(format!("thread {}", key[1]));
        }
        self.latest = Some((key, id));
        Ok(id)
    }

    pub(super) fn set_name(&mut self, id: ThreadId, name: &str) {
        self.names[id] = label(name);
    }

    pub(super) fn name(&self, id: ThreadId) -> &str {
        &self.names[id]
    }
}
