//! Keeps the text around records a sound table or JSON document, while records are dropped or copied.

use super::plan::{OutputPlan, Transform};
use super::task::Extension;
use crate::diagnostic::fault::Fault;
use crate::options::Format;
use crate::read::record::{Columns, Item, ItemKind};
use crate::text::lines;

/// A JSON list or object that has been opened in the output.
#[derive(Clone, Copy)]
struct Open {
    is_list: bool,
    /// Whether one of its items has been written, so that the next needs a comma.
    has_items: bool,
}

/// Where the kept text of one input stands.
#[derive(Clone, Default)]
pub(super) struct Structure {
    /// The JSON lists and objects that are open.
    open: Vec<Open>,
    /// Whether a JSON document has been kept.
    has_a_document: bool,
    has_dropped: bool,
    /// The header of the input's table.
    pub(super) header: Option<Vec<u8>>,
    /// The names of the next grid's columns, and any rule under them. They go if it is dropped.
    held_header: Vec<u8>,
}

impl Structure {
    /// Whether the next item is the first of a JSON list or object, and so has no comma before it.
    pub(super) fn awaits_a_first_item(&self) -> bool {
        self.open.last().is_some_and(|open| !open.has_items)
    }

    /// Why `plan` cannot go on to `item`, if it cannot.
    pub(super) fn refusal(&mut self, plan: &OutputPlan, item: &Item, text: &[u8]) -> Option<Fault> {
        let OutputPlan { transform, keeps_text, style, extension, .. } = *plan;
        let has_copies = keeps_text && transform.copies() > 1;
        let (asked, fits) = match extension {
            Some(Extension::Json) if keeps_text && item.is_outermost(text) => {
                (Format::JsonArray, !std::mem::replace(&mut self.has_a_document, true))
            }
            Some(Extension::JsonLines) if keeps_text => {
                (Format::Json, item.is_a_record_of_one_line(text) || item.is_blank(text))
            }
            _ => (style.format, true),
        };
        let is_in_a_map = self.open.last().is_some_and(|open| !open.is_list);
        Some(match item.columns {
            _ if !fits => Fault::UnfitForExtension(asked),
            _ if plan.loses_text(item, text) => Fault::TextDropped(asked),
            Some(_) if has_copies || (keeps_text && self.has_dropped) => Fault::Columns,
            Some(Columns::OfGrids) if !matches!(transform, Transform::Fixed(_)) => Fault::Columns,
            _ if has_copies && item.record().is_some() && is_in_a_map => Fault::KeyTwice,
            _ => return None,
        })
    }

    /// Writes an item that is not a record. A table under the header that was `written` last is
    /// joined to that one.
    pub(super) fn text(
        &mut self,
        item: &Item,
        text: &[u8],
        written: Option<&Vec<u8>>,
        out: &mut Vec<u8>,
    ) {
        let own = item.own_span().slice(text);
        if item.heads_a_grid || (item.is_frame && !self.held_header.is_empty()) {
            return self.held_header.extend_from_slice(own);
        }
        self.release_header(out);
        self.joint(item, text, out);
        match item.kind {
            ItemKind::Open => {
                self.open.push(Open { is_list: own.ends_with(b"["), has_items: false })
            }
            ItemKind::Close => drop(self.open.pop()),
            ItemKind::Header => self.header = Some(own.trim_ascii_end().to_vec()),
            _ => {}
        }
        if !matches!(item.kind, ItemKind::Header) || self.header.as_ref() != written {
            out.extend_from_slice(own);
        }
    }

    /// Writes any names of columns that are held, since no dropped grid follows them.
    pub(super) fn release_header(&mut self, out: &mut Vec<u8>) {
        out.append(&mut self.held_header);
    }

    /// Leaves out the names of an invalid record's columns. If it `is_skipped`, others may follow.
    pub(super) fn drop_record(&mut self, is_skipped: bool) {
        self.held_header.clear();
        self.has_dropped |= is_skipped;
    }

    /// Writes the text before a JSON item, with a comma if and only if an item was written before.
    pub(super) fn joint(&mut self, item: &Item, text: &[u8], out: &mut Vec<u8>) {
        let (Some(length), Some(open)) = (item.joint, self.open.last_mut()) else { return };
        let joint = &item.span.slice(text)[..length];
        let comma = lines(joint).find_map(|line| {
            let at = line.text.iter().position(|&byte| byte == b',')?;
            line.text[..at].trim_ascii().is_empty().then_some(line.span.start() + at)
        });
        match (std::mem::replace(&mut open.has_items, true), comma) {
            (true, None) => out.extend([b','].iter().chain(joint)),
            (false, Some(at)) => out.extend(joint[..at].iter().chain(&joint[at + 1..])),
            _ => out.extend_from_slice(joint),
        }
    }
}
