//! What a piece's slot can hold.

use muscleman_core::{Id, Kind, Size, Tags, Thing};

use super::{Layout, PRESENT};
use crate::{error::SolveError, space::packed::fields::Fields};

/// A class and a cell have to fit in 32 bits together.
const MAX_CLASSES: usize = 1 << 11;

/// All that the rules can ask about a piece but its cell, its variables and its pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Class {
    pub tags: Tags,
    pub size: Size,
    pub kind: Kind,
    pub contents: Option<Kind>,
}

impl Class {
    pub fn of(thing: &Thing) -> Self {
        let class = Self {
            tags: thing.tags,
            size: thing.size,
            kind: thing.kind,
            contents: thing.contains,
        };
        class.with(thing.kind, thing.tags)
    }

    /// The class of the same thing with another kind and other tags.
    #[inline]
    pub fn with(self, kind: Kind, tags: Tags) -> Self {
        let tags = if tags.is_empty() { PRESENT } else { tags };
        Self { tags, kind, ..self }
    }
}

/// What the things of one kind have in common.
#[derive(Debug)]
pub(crate) struct KindLayout {
    pub kind: Option<Kind>,
    pub fields: Fields,
    /// The kind's slots that are not among the pieces.
    pub slots: Vec<Id>,
    /// Whether a piece's slot can hold the kind.
    pub has_class: bool,
    /// Whether its switches keep the variables that they start with, so that a state needs no room for those.
    pub has_fixed_values: bool,
}

impl KindLayout {
    pub fn none() -> Self {
        Self {
            kind: None,
            fields: Fields::default(),
            slots: Vec::new(),
            has_class: false,
            has_fixed_values: false,
        }
    }
}

impl Layout {
    /// The index of `wanted` among the classes, if the layout has room for it.
    #[inline]
    pub fn number_of(&self, wanted: Class) -> Option<u16> {
        Some(self.classes.iter().position(|class| *class == wanted)? as u16)
    }

    /// The class of a new thing of that kind.
    #[inline]
    pub fn new_class(&self, kind: Kind) -> Option<Class> {
        let plain = Class {
            tags: Tags::empty(),
            size: Size::ONE,
            kind,
            contents: None,
        };
        Some(plain.with(kind, self.catalog.tags_of(kind)?))
    }

    /// The place of `kind` in `kinds`, if any slot can hold it.
    #[inline]
    pub fn kind_number(&self, kind: Kind) -> Option<u16> {
        Some(self.kind_keys.iter().position(|&key| key == kind.key())? as u16)
    }

    /// Whether the things of the kind with that number are all players, or all never change.
    pub fn is_fixed_or_player(&self, kind: u16) -> bool {
        let KindLayout {
            slots, has_class, ..
        } = &self.kinds[usize::from(kind)];
        !has_class
            && slots
                .iter()
                .all(|id| !self.switch_ids().contains(&id.index()))
    }

    /// Whether a player could ever grab anything.
    pub fn allows_grabs(&self) -> bool {
        self.has_hands && self.has_class_with(Tags::LIFTABLE)
    }

    pub fn has_class_with(&self, tags: Tags) -> bool {
        self.classes.iter().any(|class| class.tags.intersects(tags))
    }

    pub fn has_big_pieces(&self) -> bool {
        self.classes.iter().any(|class| class.size != Size::ONE)
    }

    pub(super) fn add_kind(&mut self, kind: Kind) -> Result<u16, SolveError> {
        if let Some(known) = self.kind_number(kind) {
            return Ok(known);
        }
        let too_wide =
            || SolveError::Unpackable(format!("the variables of a {kind} take more than 64 bits"));
        let fields =
            Fields::new(&self.catalog, self.catalog.variables_of(kind)).ok_or_else(too_wide)?;
        self.kind_keys.push(kind.key());
        self.kinds.push(KindLayout {
            kind: Some(kind),
            fields,
            ..KindLayout::none()
        });
        u16::try_from(self.kinds.len() - 1).map_err(|_| too_many())
    }

    /// Lists `class`, and those that the standard rules can make of it.
    pub(super) fn add_class(&mut self, class: Class) -> Result<u16, SolveError> {
        if let Some(known) = self.number_of(class) {
            return Ok(known);
        } else if self.classes.len() == MAX_CLASSES {
            return Err(too_many());
        }
        let (number, kind) = (self.classes.len() as u16, self.add_kind(class.kind)?);
        self.classes.push(class);
        self.kind_of_class.push(kind);
        self.kinds[usize::from(kind)].has_class = true;

        let tags = class.tags;
        let if_tagged = |tag, product| tags.contains(tag).then_some(product);
        let products = [
            class.contents.and_then(|inside| self.new_class(inside)),
            (self.new_class(Kind::Key)).filter(|_| tags.contains(Tags::KEY_HALF)),
            if_tagged(
                Tags::SINKABLE,
                class.with(Kind::Bridge, Kind::Bridge.tags()),
            ),
            if_tagged(Tags::PLATE, class.with(class.kind, tags ^ Tags::PRESSED)),
            if_tagged(Tags::DOOR, class.with(class.kind, tags | Tags::SOLID_WALL)),
            if_tagged(Tags::DOOR, class.with(class.kind, tags - Tags::SOLID_WALL)),
        ];
        for product in products.into_iter().flatten() {
            self.add_class(product)?;
        }
        Ok(number)
    }

    /// Lists the classes of a thing that comes to be of that kind, new or by a change.
    pub(super) fn add_classes_of(&mut self, kind: Kind) -> Result<(), SolveError> {
        let Some(new) = self.new_class(kind) else {
            return Ok(());
        };
        let changed = Vec::from_iter(self.classes.iter().map(|class| class.with(kind, new.tags)));
        (changed.into_iter().chain([new])).try_for_each(|class| self.add_class(class).map(drop))
    }
}

fn too_many() -> SolveError {
    SolveError::Unpackable(format!("it has over {MAX_CLASSES} sorts of piece"))
}
