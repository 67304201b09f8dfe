//! The options of a kind that a rule declares: its variables, body, layer, glyphs and looks.

use std::fmt::Display;

use crate::{Catalog, KindInfo, Look, Sign, Tags, Thing, Var};

/// The builder that [`Declarations::kind`](crate::Declarations::kind) returns, which gives the new
/// kind its variables, glyphs and looks.
#[derive(Debug)]
pub struct KindDeclaration<'a>(pub(super) &'a mut Catalog);

impl KindDeclaration<'_> {
    pub(super) fn kind(&mut self) -> &mut KindInfo {
        self.0.kinds.last_mut().expect("a kind has just been added")
    }

    /// Gives each thing of the kind a variable. A legend sets it by place or by name:
    /// `Crate(Red)`, `Crate(colour: Red)`.
    pub fn variable<T>(mut self, variable: Var<T>) -> Self {
        let place = self.0.add_variable(variable);
        self.kind().variables.push(place);
        self
    }

    /// Gives the kind a variable, and makes all its things that have the same value one *body*,
    /// which moves as one.
    #[doc(alias("polyomino", "multi-tile"))]
    pub fn joined_by<T>(self, variable: Var<T>) -> Self {
        let is_for_show = variable.untyped().is_for_show;
        let mut this = self.variable(variable).in_bodies();
        let kind = this.kind().kind;
        this.0.require(!is_for_show, || {
            format!("`{kind}` can't be joined by a variable that is only for show")
        });
        this.kind().body = this.kind().variables.last().copied();
        this
    }

    /// Lets rules `join` such a piece or actor to a neighbour of any joinable kind, and `split`
    /// them. All that is joined is one *body*, which moves as one. Declare the other variables
    /// first.
    pub fn joinable(self) -> Self {
        let mut this = self.variable(Catalog::JOINS).in_bodies();
        let KindInfo { kind, tags, .. } = *this.kind();
        (this.0).require(tags.is_occupant(), || {
            format!("only a piece or an actor is joinable, and a {kind} is neither")
        });
        this
    }

    fn in_bodies(mut self) -> Self {
        let KindInfo { kind, tags, .. } = *self.kind();
        self.0
            .require(!tags.intersects(Tags::LIFTABLE | Tags::SINKABLE), || {
                format!("a part of a body, as `{kind}` is, can't be lifted or sink")
            });
        self.0.has_bodies = true;
        self
    }

    /// Puts a kind of floor in a layer. A cell holds one thing of each layer, so those of one layer
    /// block and push each other, and pass through those of others. Higher layers are drawn on top,
    /// and pieces and actors above all.
    pub fn layer(mut self, number: u8) -> Self {
        self.require_floor(Tags::empty());
        self.kind().layer = Some(number);
        self
    }

    /// Lets any number of things of a kind of floor share a cell, so that only walls stop them.
    pub fn stackable(mut self) -> Self {
        self.require_floor(Tags::PLATE | Tags::DOOR | Tags::LOCK | Tags::CONVEYOR);
        self.kind().is_stackable = true;
        self
    }

    fn require_floor(&mut self, without: Tags) {
        let KindInfo { kind, tags, .. } = *self.kind();
        self.0.require(!tags.is_occupant(), || {
            format!("a {kind} is a piece or an actor, and a cell holds one of those; give it no tags to put it in a layer")
        });
        (self.0).require(!tags.intersects(without), || {
            format!("a {kind} works like a switch or a conveyor, so it can't be stackable")
        });
    }

    /// Keeps a level check from reporting a piece of this kind as spare. Use it for a piece that is
    /// a target, or a part of the player.
    pub fn never_spare(mut self) -> Self {
        self.kind().is_never_spare = true;
        self
    }

    /// Computes each thing's look from the thing, in place of the looks of the glyphs. Use it for a
    /// look that depends on several variables, or shows a number.
    pub fn looks(mut self, look: fn(&Thing) -> Look) -> Self {
        self.kind().look = Some(look);
        self
    }

    /// Gives the kind a glyph that maps can use without a legend, and a look.
    pub fn glyph(self, glyph: char, look: Look) -> Self {
        self.glyph_for(glyph, "", look)
    }

    /// Like [`glyph`](Self::glyph), for things with these `arguments`, written as in a legend, with
    /// or without the brackets: `"Red"`, `2`, `"Red, 2"`. Declare the variables first.
    pub fn glyph_for(mut self, glyph: char, arguments: impl Display, look: Look) -> Self {
        let mut arguments = arguments.to_string();
        if !arguments.is_empty() && !arguments.starts_with('(') {
            arguments = format!("({arguments})");
        }
        let (kind, catalog) = (self.kind().clone(), &mut *self.0);
        let read = catalog.arguments(&kind, &arguments);
        let (values, _) = catalog.require_of_glyph(glyph, read).unwrap_or_default();
        catalog.require_new_glyph(glyph);
        self.kind().signs.push(Sign {
            glyph,
            arguments,
            look,
            values,
        });
        self
    }

    /// Gives the kind a glyph for each value of its first variable, in order. `look` is given the
    /// index of each value, from 0.
    pub fn glyphs(mut self, glyphs: &str, look: impl Fn(usize) -> Look) -> Self {
        let (kind, first) = (self.kind().kind, self.kind().variables.first().copied());
        self.0.require(first.is_some(), || {
            format!("give `{kind}` a variable before its `glyphs`")
        });
        let Some(first) = first else { return self };
        let (variable, lowest) = (self.0.variables[first], *self.0.range(first).start());
        (glyphs.chars().enumerate()).fold(self, |this, (place, glyph)| {
            this.glyph_for(
                glyph,
                variable.value(lowest.saturating_add(place as i32)),
                look(place),
            )
        })
    }
}
