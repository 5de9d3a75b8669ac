//! Copies that reuse memory. A derived `Clone` does not: its `clone_from` builds a new value.

/// Implements `Clone` so that `clone_from` is passed on to each field. Fields after a semicolon are
/// scratch buffers: a new copy starts with empty ones, and an old copy keeps its own.
macro_rules! clone_by_field {
    ($type:ty { $($field:ident),+ $(; $($scratch:ident),+)? }) => {
        impl Clone for $type {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)+ $($($scratch: Default::default(),)+)? }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)+
            }
        }
    };
}

pub(crate) use clone_by_field;
