//! A union-find forest, which sorts bodies into islands.

#[derive(Debug, Default)]
pub(super) struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    /// Makes room for `len` members. Each must be [isolated](Self::isolate) before it is used.
    pub(super) fn grow_to(&mut self, len: usize) {
        self.parents.resize(len, 0);
    }

    /// Makes a member the root of a new set.
    pub(super) fn isolate(&mut self, member: u32) {
        self.parents[member as usize] = member;
    }

    /// The lowest member of the set.
    pub(super) fn root(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    /// Joins the sets of two members. Returns the root that stays, and the one that went under it.
    pub(super) fn join(&mut self, a: u32, b: u32) -> [u32; 2] {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
        [a.min(b), a.max(b)]
    }
}
