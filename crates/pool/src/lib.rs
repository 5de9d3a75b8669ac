//! Object pools that recycle objects and their buffers, with generational handles.
