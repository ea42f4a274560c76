//! Reads the next grid of triplets.

use super::classify::ClassifiedLine;
use super::cursor::Cursor;
use super::state::{Passage, Plain};
use crate::builder::GridBuilder;
use crate::diagnostic::fault::{Fault, Finding, Mend};
use crate::grid::FEWEST_CLUES;
use crate::options::{Format, Style};
use crate::read::record::{Family, Pause, RawRecord};
use crate::text::OtherText;
use crate::text::words::has_digit;
use crate::triplets::boundary::{DataLine, grid_lines, is_a_count, several_grids};
use crate::triplets::{self, Token, build_triplets, parse_line};

fn is_text(line: &ClassifiedLine<'_>) -> bool {
    !line.may_be_triplets() || !has_digit(line.text)
}

impl Plain {
    pub(crate) fn triplets(&self, cursor: &mut Cursor<'_>) -> Result<Passage, Pause> {
        let (window, first) = (cursor.window, cursor.lines.line(0));
        let is_first = cursor.grids_before == 0;
        if is_text(first) || (is_first && first.is_size()) {
            return Ok(Passage::Text(OtherText::TITLES));
        }
        let tokens = parse_line(first.text, window.text);
        let count = first.count().filter(|_| is_first && tokens[0].triplet.is_err());
        let first = DataLine { tokens, index: 0, title: None };
        let lines = grid_lines(first, self.dialect, window.text, &mut |lines| {
            self.read_line(lines, cursor)
        })?;
        let tokens: Vec<Token> = lines.iter().flat_map(|line| &line.tokens).copied().collect();
        if count.is_some_and(|count| is_a_count(count, &tokens, self.dialect)) {
            return Ok(Passage::Text(OtherText::TITLES));
        }
        let mut builder = build_triplets(&tokens, window.text, window.options, window.is_reference);
        if let Some(finding) = several_grids(&lines, &tokens, &builder) {
            builder = GridBuilder::new(builder.numbering, builder.notation);
            builder.refuse(finding);
        } else {
            let titles = lines.iter().filter_map(|line| line.title);
            builder.faults.extend(
                titles.map(|at| Finding::at(at, Fault::TextAmongTriplets).mend(Mend::Stray)),
            );
        }
        let taken = lines[lines.len() - 1].index + 1;
        let span = cursor.lines.line(0).span.to(cursor.lines.line(taken - 1).span);
        let format = if self.dialect.has_triplet_lines && taken == 1 {
            Format::TripletLines
        } else {
            Format::Triplets
        };
        let is_regular = tokens.len() >= FEWEST_CLUES;
        Ok(Passage::Record(
            taken,
            RawRecord::single(span, builder, Style::of(format), Family::Triplets)
                .regular_if(is_regular),
            OtherText::NONE,
        ))
    }

    /// Adds the next line of triplets to `lines`, and says whether there was one.
    fn read_line(&self, lines: &mut Vec<DataLine>, cursor: &mut Cursor<'_>) -> Result<bool, Pause> {
        let (window, mut title) = (cursor.window, None);
        for index in lines[lines.len() - 1].index + 1.. {
            match self.own_line(cursor, index)? {
                None => break,
                Some(line) if is_text(line) => {
                    let text = line.text.trim_ascii();
                    title = title.or(triplets::words(text).next().map(|_| window.span(text)));
                }
                Some(line) => {
                    lines.push(DataLine {
                        tokens: parse_line(line.text, window.text),
                        index,
                        title,
                    });
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
