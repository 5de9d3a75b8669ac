//! The title, pause, options and ending menus.

use evenstep::prelude::*;
use evenstep::ui::{Menu, MenuEvent};

use crate::assets::Sfx;
use crate::cave::Cave;
use crate::controls::{DROP, JUMP, LEFT, PAUSE, REWIND, RIGHT};
use crate::save::Save;
use crate::{Caves, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Page {
    Title,
    Erase,
    Paused,
    Options,
    Controls,
    Ending,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Item {
    Continue,
    NewGame,
    Open(Page),
    Back,
    ToTitle,
    Quit,
    Music,
    Effects,
    Scale,
    Fullscreen,
    Action(&'static str),
    ResetBindings,
}

impl Caves {
    pub(crate) fn open(&mut self, page: Page) {
        use Item::*;
        let at = |y| Menu::new(Rect::new(70.0, y, 180.0, 18.0));
        let title = |menu: Menu<Item>, new_game| {
            let menu = menu.with_item(new_game, "New game");
            menu.with_item(Open(Page::Options), "Options").with_item(Quit, "Quit")
        };
        let menu = match page {
            Page::Title if (self.save.room, self.save.shards) == (0, 0) => {
                title(at(118.0), NewGame)
            }
            Page::Title => title(at(104.0).with_item(Continue, "Continue"), Open(Page::Erase)),
            Page::Erase => {
                at(66.0).with_item(Back, "Keep my game").with_item(NewGame, "Start again")
            }
            Page::Paused => at(66.0)
                .with_item(Back, "Resume")
                .with_item(Open(Page::Options), "Options")
                .with_item(ToTitle, "Title"),
            Page::Options => at(46.0)
                .with_setting(Music, "Music")
                .with_setting(Effects, "Effects")
                .with_setting(Scale, "Window")
                .with_item(Fullscreen, "Full screen")
                .with_item(Open(Page::Controls), "Controls")
                .with_item(Back, "Back"),
            Page::Controls => at(46.0)
                .with_binding(Action(LEFT), "Left")
                .with_binding(Action(RIGHT), "Right")
                .with_binding(Action(DROP), "Drop")
                .with_binding(Action(JUMP), "Jump")
                .with_binding(Action(REWIND), "Rewind")
                .with_item(ResetBindings, "Reset")
                .with_item(Back, "Back"),
            Page::Ending => at(120.0).with_item(ToTitle, "Title"),
        };
        self.pages.push((page, menu));
    }

    pub(crate) fn update_menus(&mut self, update: &mut Update) -> Result {
        let pauses = update.input().action(PAUSE).pressed();
        let event = match self.pages.last_mut() {
            Some((Page::Paused, _)) if pauses => Some(MenuEvent::Back),
            None if pauses => {
                update.control().pause();
                Some(MenuEvent::Chosen(Item::Open(Page::Paused)))
            }
            Some((_, menu)) if update.ticks() >= self.first_tick => {
                menu.update(update.input(), update.real_duration())
            }
            _ => None,
        };
        let (Some(event), saved) = (event, self.save) else { return Ok(()) };
        match event {
            MenuEvent::Chosen(item) => self.choose(item, update)?,
            MenuEvent::Back => self.choose(Item::Back, update)?,
            MenuEvent::Adjusted(item, by) => self.adjust(item, by as i8, update),
            MenuEvent::Bound(Item::Action(action), to) => {
                update.control().rebind_swapping(action, to)
            }
            _ => {}
        }
        let sound = if matches!(event, MenuEvent::Chosen(_)) { Sfx::Choose } else { Sfx::Click };
        update.audio().play(self.assets.sound(sound));
        self.save.store_if_not(saved, update.control())
    }

    fn choose(&mut self, item: Item, update: &mut Update) -> Result {
        match item {
            Item::NewGame | Item::Continue | Item::ToTitle => {
                if item == Item::NewGame {
                    self.save.start_again();
                }
                self.cave = Cave::new(&self.assets, &self.save)?;
                self.first_tick = update.ticks();
                self.pages.clear();
                if item == Item::ToTitle {
                    self.open(Page::Title);
                }
            }
            Item::Open(page) => self.open(page),
            Item::Back => _ = self.pages.pop_if(|it| !matches!(it.0, Page::Title | Page::Ending)),
            Item::Quit => update.control().stop(),
            Item::Fullscreen => update.control().toggle_fullscreen(),
            Item::ResetBindings => update.control().reset_bindings(),
            Item::Music | Item::Effects | Item::Scale | Item::Action(_) => {}
        }
        if !matches!(self.pages[..], [(Page::Paused, _), ..]) {
            update.control().resume();
        }
        Ok(())
    }

    fn adjust(&mut self, item: Item, by: i8, update: &mut Update) {
        let (value, least, most) = match item {
            Item::Music => (&mut self.save.music, 0, Save::MAX_VOLUME),
            Item::Effects => (&mut self.save.effects, 0, Save::MAX_VOLUME),
            _ => (&mut self.save.scale, 2, 6),
        };
        *value = value.saturating_add_signed(by).clamp(least, most);
        if item == Item::Scale {
            update.control().set_window_scale(self.save.scale.into());
        }
    }
}
