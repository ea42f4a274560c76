//! The keys of a JSON input, against which the fields that the caller named are checked.

use super::members::key_name;
use crate::diagnostic::fault::{Fault, FieldName, Finding};
use crate::read::json_value::syntax::{Type, Value};
use crate::read::record::Pause;
use crate::read::schema::Use;
use crate::read::window::Window;

/// More keys than an error lists. Past these, only the ones that the caller named are kept.
const MOST_KEPT: usize = 64;

#[derive(Clone, Default)]
pub(crate) struct Names(Vec<FieldName>);

impl Names {
    pub(crate) fn add(&mut self, key: &str, window: Window<'_>) {
        let is_named = || {
            Use::named(window.options)
                .any(|(name, _)| name == key || name.split('.').any(|part| part == key))
        };
        if (self.0.len() < MOST_KEPT || is_named()) && self.0.iter().all(|known| &**known != key) {
            self.0.push(key.into());
        }
    }

    pub(crate) fn extend(&mut self, other: &Self, window: Window<'_>) {
        other.0.iter().for_each(|key| self.add(key, window));
    }

    /// Adds the keys in `value`, and the numbers of the fields of any list that is a record.
    pub(crate) fn gather(&mut self, value: Value<'_>, window: Window<'_>) {
        let is_row = value.key.len() == 0 && value.items().any(|item| item.span.len() >= 81);
        for (item, number) in
            value.items().zip(1_usize..).take_while(|_| window.options.names_fields())
        {
            match value.kind {
                Type::Object => self.add(&key_name(window.slice(item.key)), window),
                _ if is_row && item.kind != Type::Object => self.add(&number.to_string(), window),
                _ => {}
            }
            self.gather(item, window);
        }
    }

    /// Fails if the caller named a field that is not among them.
    pub(crate) fn check(self, window: Window<'_>) -> Result<(), Pause> {
        let is_known = |key: &str| self.0.iter().any(|known| &**known == key);
        let mut names = Use::named(window.options);
        match names.find(|(name, _)| !is_known(name) && !name.split('.').all(is_known)) {
            Some((name, _)) => Err(Pause::Halt(
                Finding::new(Fault::UnknownField { name: name.to_owned(), known: self.0 }).into(),
            )),
            None => Ok(()),
        }
    }
}
