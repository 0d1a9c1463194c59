//! A reply to a mail that listed many items. Only what it listed, as it listed it, can count.

use indexmap::{IndexMap, IndexSet};

use super::Routed;
use super::exchange::Exchange;
use crate::engine::turn::{Step, Stop, Turn, refuse};
use crate::mail::answer::{ListLine, Numbers, read_list};
use crate::model::*;

const HOW_TO: &str =
    "Write a line for each answer: the word, then the items' numbers or \"all\", then any comment after a colon.";

impl Turn<'_> {
    pub(super) fn take_listing_reply(&mut self, exchange: &mut Exchange) -> Step<Routed> {
        let listed = exchange.shown.clone();
        self.require(listed.iter().map(|shown| Need::Item(shown.item)))?;
        let words = self.words_for(&listed)?;
        let lines = read_list(exchange.spoken(), &words);
        let is_numbered = |line: &ListLine| !matches!(line.numbers, Numbers::None);
        if listed.len() == 1 && lines.as_ref().is_ok_and(|lines| !lines.iter().any(is_numbered)) {
            return self.take_about_item(exchange);
        } else if lines.as_ref().is_ok_and(Vec::is_empty) && self.take_without_token(exchange)? {
            return Ok(Routed::Taken);
        }
        exchange.title("Nothing has been decided yet");
        exchange.advise(HOW_TO);
        exchange.advise(format!("The words are: {}.", join(self.words_open_to(&listed, &exchange.sender)?)));
        let lines = lines.or_else(refuse)?;
        if lines.is_empty() {
            return refuse("No line of your reply begins with one of the words for these items.");
        } else if let Some(bare) = lines.iter().find(|line| !is_numbered(line)) {
            return refuse(format!("\"{}\" does not say which of the {} items you mean.", bare.word, listed.len()));
        }

        let mut counted_any = false;
        for (shown, line) in assign(exchange, &listed, &lines) {
            let claims = exchange.claims.len();
            match self.all_or_nothing(|turn| turn.take_line(exchange, shown, line)) {
                Err(Stop::Refused(reason)) => {
                    exchange.claims.truncate(claims);
                    exchange.tell(reason);
                }
                taken => counted_any |= taken.map(|()| true)?,
            }
        }
        if !counted_any {
            return Ok(Routed::Refused(shorten(&exchange.explanation.reasons.join(" "), 500).into_owned()));
        }
        exchange.title("Part of your reply did not count; the rest did");
        // One word cannot confirm several different ones.
        exchange.word = exchange.word.take().filter(|word| lines.iter().all(|line| line.word == *word));
        Ok(Routed::Taken)
    }

    fn take_line(&mut self, exchange: &mut Exchange, shown: Shown, line: &ListLine) -> Step {
        let mut case = self.open(shown.item)?;
        let is_command =
            self.folder_of(&case).is_some_and(|folder| folder.commands.iter().any(|command| command.name == line.word));
        let is_choice = case.item.open_ask().is_some_and(|ask| ask.choices.contains(&line.word));
        if shown.ask.is_some() && (is_choice || !is_command) {
            // The whole text would show each submitter what was said about the others' items.
            let event = Event { text: line.comment.clone(), ..exchange.event(entries::ANSWER, &line.comment) };
            self.take_answer(exchange, &mut case, &line.word, event, shown.ask)?;
        } else {
            self.take_command(exchange, &mut case, shown, &line.word)?;
        }
        self.settle(case)
    }

    /// Every word that a line could begin with. One that no longer fits its item is then refused with a reason.
    fn words_for(&self, listed: &[Shown]) -> Step<Vec<String>> {
        let mut words = IndexSet::new();
        for shown in listed {
            let Some(case) = self.try_open(shown.item)? else { continue };
            let asks = case.workflow.iter().flat_map(|workflow| workflow.states.values()).flat_map(|state| &state.ask);
            words.extend(asks.flat_map(|ask| ask.choices.clone()));
        }
        words.extend(
            self.site.folders.values().flat_map(|folder| folder.commands.iter()).map(|command| command.name.clone()),
        );
        Ok(words.into_iter().collect())
    }

    fn words_open_to(&self, listed: &[Shown], person: &Address) -> Step<IndexSet<String>> {
        let mut words = IndexSet::new();
        for shown in listed {
            let Some(case) = self.try_open(shown.item)? else { continue };
            words.extend(
                case.item.open_ask().filter(|_| shown.ask.is_some()).into_iter().flat_map(|ask| ask.choices.clone()),
            );
            words.extend(self.commands_for(&case, person)?.iter().map(|command| command.name.clone()));
        }
        Ok(words)
    }
}

/// The line for each listed item. All lines about one item have the same word, so they differ only in their comment.
fn assign<'l>(exchange: &mut Exchange, listed: &[Shown], lines: &'l [ListLine]) -> Vec<(Shown, &'l ListLine)> {
    let mut named = IndexMap::<ItemId, &ListLine>::new();
    for line in lines {
        let Numbers::These(ranges) = &line.numbers else { continue };
        for range in ranges {
            let items: Vec<_> = listed.iter().map(|shown| shown.item).filter(|item| range.contains(&item.0)).collect();
            if range.start() == range.end() && items.is_empty() {
                exchange.tell(format!("#{} is not in the mail that you answered.", range.start()));
            } else if (items.len() as i64) <= range.end().saturating_sub(*range.start()) {
                exchange.tell(format!(
                    "Of {}-{}, only the {} in the mail that you answered can count.",
                    range.start(),
                    range.end(),
                    items.len()
                ));
            }
            items.into_iter().for_each(|item| _ = named.entry(item).or_insert(line));
        }
    }
    let for_all = lines.iter().find(|line| matches!(line.numbers, Numbers::All));
    listed.iter().filter_map(|shown| Some((*shown, named.get(&shown.item).copied().or(for_all)?))).collect()
}
