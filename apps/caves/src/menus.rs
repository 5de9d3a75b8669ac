//! The title, pause, options and ending menus.

use evenstep::input::Binding;
use evenstep::prelude::*;
use evenstep::ui::{Menu, MenuEvent};

use crate::assets::Sfx;
use crate::cave::Cave;
use crate::controls::{DROP, JUMP, LEFT, PAUSE, REWIND, RIGHT};
use crate::save::Save;
use crate::{Caves, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PageKind {
    Title,
    Paused,
    Options,
    Controls,
    Ending,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Item {
    Continue,
    NewGame,
    Open(PageKind),
    Back,
    ToTitle,
    Quit,
    Music,
    Effects,
    Scale,
    Fullscreen,
    Rebind(&'static str),
    ResetBindings,
}

#[derive(Clone)]
pub(crate) struct Page {
    pub(crate) kind: PageKind,
    pub(crate) menu: Menu<Item>,
    /// The action that waits for its new key or button.
    pub(crate) rebinding: Option<&'static str>,
}

impl Page {
    pub(crate) fn new(kind: PageKind, save: &Save) -> Self {
        let at = |y| Menu::new(Rect::new(70.0, y, 180.0, 18.0));
        let options = Item::Open(PageKind::Options);
        let menu = match kind {
            PageKind::Title if (save.room, save.shards) == (0, 0) => at(118.0),
            PageKind::Title => at(104.0).with_item(Item::Continue, "Continue"),
            PageKind::Paused => at(66.0).with_item(Item::Back, "Resume"),
            PageKind::Options => at(46.0)
                .with_setting(Item::Music, "Music")
                .with_setting(Item::Effects, "Effects")
                .with_setting(Item::Scale, "Window")
                .with_item(Item::Fullscreen, "Full screen")
                .with_item(Item::Open(PageKind::Controls), "Controls"),
            PageKind::Controls => [LEFT, RIGHT, DROP, JUMP, REWIND]
                .into_iter()
                .zip(["Left", "Right", "Drop", "Jump", "Rewind"])
                .fold(at(46.0), |menu, (action, label)| menu.with_item(Item::Rebind(action), label))
                .with_item(Item::ResetBindings, "Reset"),
            PageKind::Ending => at(120.0),
        };
        let menu = match kind {
            PageKind::Title => menu
                .with_item(Item::NewGame, "New game")
                .with_item(options, "Options")
                .with_item(Item::Quit, "Quit"),
            PageKind::Paused => {
                menu.with_item(options, "Options").with_item(Item::ToTitle, "Title")
            }
            PageKind::Ending => menu.with_item(Item::ToTitle, "Title"),
            PageKind::Options | PageKind::Controls => menu.with_item(Item::Back, "Back"),
        };
        Self { kind, menu, rebinding: None }
    }
}

impl Caves {
    pub(crate) fn update_menus(&mut self, update: &mut Update) -> Result {
        let (input, pauses) = (update.input(), update.input().action(PAUSE).pressed());
        let event = match self.pages.last_mut() {
            None if pauses => {
                update.control().pause();
                Some(MenuEvent::Chosen(Item::Open(PageKind::Paused)))
            }
            None => None,
            Some(Page { rebinding: rebinding @ Some(_), .. }) => {
                // What pauses is kept for that, and cancels. So does a click or a tap.
                let cancels = pauses || input.pointer().released();
                let binding = Binding::pressed_in(input).filter(|_| !input.pointer().pressed());
                let action = rebinding.take_if(|_| cancels || binding.is_some());
                if let Some((action, binding)) = action.zip(binding).filter(|_| !cancels) {
                    update.control().rebind(action, binding);
                }
                action.map(|_| MenuEvent::Moved)
            }
            Some(_) if pauses => Some(MenuEvent::Back),
            Some(page) => page.menu.update(input, update.real_duration()),
        };
        let Some(event) = event else { return Ok(()) };
        let saved = self.save;
        match event {
            MenuEvent::Chosen(item) => self.choose(item, update)?,
            MenuEvent::Adjusted(item, by) => self.adjust(item, by as i8, update),
            MenuEvent::Back => self.choose(Item::Back, update)?,
            _ => {}
        }
        let sound = if matches!(event, MenuEvent::Chosen(_)) { Sfx::Choose } else { Sfx::Click };
        update.audio().play(self.assets.sound(sound));
        if self.save == saved { Ok(()) } else { self.save.store(update.control()) }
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
                self.pages.extend(
                    (item == Item::ToTitle).then(|| Page::new(PageKind::Title, &self.save)),
                );
                update.control().resume();
            }
            Item::Open(kind) => self.pages.push(Page::new(kind, &self.save)),
            Item::Back => {
                self.pages.pop_if(|page| !matches!(page.kind, PageKind::Title | PageKind::Ending));
                if self.pages.is_empty() {
                    update.control().resume();
                }
            }
            Item::Quit => update.control().stop(),
            Item::Fullscreen => update.control().toggle_fullscreen(),
            Item::Rebind(action) => {
                self.pages.last_mut().into_iter().for_each(|it| it.rebinding = Some(action))
            }
            Item::ResetBindings => update.control().reset_bindings(),
            Item::Music | Item::Effects | Item::Scale => {}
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
