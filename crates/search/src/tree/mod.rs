//! Recording of search trees.

mod listener;
mod node;
mod recorder;

pub(crate) use listener::Listener;
pub use node::{Node, Source, Tree};
pub(crate) use recorder::Recorder;
