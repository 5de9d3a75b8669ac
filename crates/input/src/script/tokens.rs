use std::{ops::RangeInclusive, str::FromStr};

use glam::Vec2;

use crate::{
    Error, Input,
    suggest::{nearest, quoted},
};

/// The unread part of one line. An error is the cause, in words for the file's author.
pub(crate) struct Tokens<'a>(&'a str);

impl<'a> Tokens<'a> {
    pub(crate) fn new(line: &'a str) -> Tokens<'a> {
        Tokens(line.trim())
    }

    /// The next word, unless the line or a comment comes first.
    pub(crate) fn peek(&self) -> Option<&'a str> {
        self.0.split(|c: char| c.is_whitespace() || c == '#').next().filter(|w| !w.is_empty())
    }

    pub(crate) fn word(&mut self, wanted: &str) -> Result<&'a str, String> {
        let word = self.peek().ok_or_else(|| format!("{wanted} is missing"))?;
        self.0 = self.0[word.len()..].trim_start();
        Ok(word)
    }

    /// The meaning of the next word, which must be one of `known`.
    pub(crate) fn one_of<T: Copy>(
        &mut self,
        kind: &str,
        known: &[(&'static str, T)],
    ) -> Result<T, String> {
        let word = self.word(&format!("the {kind}"))?;
        let found = known.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|&(_, meaning)| meaning).ok_or_else(|| {
            let nearest = nearest(word, known.iter().copied()).map_or("", |(name, _)| name);
            format!("unknown {kind} {}; did you mean `{nearest}`?", quoted(word))
        })
    }

    /// The key or the button that the next word names.
    pub(crate) fn name<T: FromStr<Err = Error>>(&mut self, wanted: &str) -> Result<T, String> {
        self.word(wanted)?.parse().map_err(|error: Error| error.to_string())
    }

    /// Whether the next word is meant as a number, valid or not.
    pub(crate) fn at_number(&self) -> bool {
        self.peek().is_some_and(|word| !word.starts_with(char::is_alphabetic))
    }

    pub(crate) fn number(&mut self, name: &str) -> Result<f32, String> {
        let word = self.word(name)?;
        let number = word.parse().ok().filter(|number: &f32| number.is_finite());
        number.ok_or_else(|| format!("{name} is {}, and must be a number like 12.5", quoted(word)))
    }

    pub(crate) fn number_in(
        &mut self,
        name: &str,
        range: RangeInclusive<f32>,
    ) -> Result<f32, String> {
        let word = self.word(name)?;
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (word, min, max) = (quoted(word), range.start(), range.end());
            format!("{name} is {word}, and must be a number from {min} to {max}, like 0.5")
        })
    }

    /// The number of a player, or of a pad.
    pub(crate) fn player(&mut self, name: &str) -> Result<u8, String> {
        let word = self.word(name)?;
        word.parse().ok().filter(|&number| usize::from(number) < Input::MAX_PADS).ok_or_else(|| {
            let (word, last) = (quoted(word), Input::MAX_PADS - 1);
            format!("{name} is {word}, and must be a whole number from 0 to {last}")
        })
    }

    pub(crate) fn whole_number(&mut self, name: &str) -> Result<u64, String> {
        let word = self.word(name)?;
        word.parse().map_err(|_| format!("{name} is {}, and must be a whole number", quoted(word)))
    }

    pub(crate) fn position(&mut self) -> Result<Vec2, String> {
        Ok(Vec2::new(self.number("X")?, self.number("Y")?))
    }

    /// Text between double quotes, in which `""` is one quote; or else all up to a comment.
    pub(crate) fn text(&mut self) -> Result<String, String> {
        let Some(mut rest) = self.0.strip_prefix('"') else {
            self.peek().ok_or("the text is missing")?;
            let (text, comment) = self.0.split_once('#').unwrap_or((self.0, ""));
            if text.len() < self.0.len() && !text.ends_with(char::is_whitespace) {
                let comment = quoted(&format!("#{comment}"));
                return Err(format!(
                    "{comment} could be text or a comment: put the text in quotes"
                ));
            }
            self.0 = "";
            return Ok(text.trim_end().to_owned());
        };
        let mut text = String::new();
        loop {
            let (part, after) = rest.split_once('"').ok_or("the text has no closing quote")?;
            text += part;
            let Some(more) = after.strip_prefix('"') else {
                self.0 = after.trim_start();
                return Ok(text);
            };
            text.push('"');
            rest = more;
        }
    }

    pub(crate) fn finish(self, item: &str) -> Result<(), String> {
        match self.peek() {
            Some(word) => Err(format!("unexpected {}: a line holds one {item}", quoted(word))),
            None => Ok(()),
        }
    }
}
