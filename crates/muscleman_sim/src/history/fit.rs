//! Fitting a save's level and values to the variables that its game declares today.

use muscleman_core::{Arguments, Catalog, Id, Item, Kind, KindInfo, Pos, Tags, Value, Values};
use muscleman_level::{Draft, Level, Reader};
use muscleman_rules::Rules;

/// The place among `places` of the variable with that name.
pub(super) fn place_named(catalog: &Catalog, places: &[usize], name: &str) -> Option<usize> {
    (places.iter().copied()).find(|&place| catalog.variables[place].name() == name)
}

/// `value` if the variable in that place can have it, or else the nearest number that it can.
pub(super) fn fit_value(catalog: &Catalog, place: usize, value: &Value) -> Option<Value> {
    let range = catalog.range(place);
    match (value, catalog.entry(place, *range.start())) {
        (&Value::Number(number), (_, Value::Number(lowest))) => {
            Some(Value::Number(number.max(lowest).min(*range.end())))
        }
        (_, (name, _)) => {
            let code = catalog.code(place, &Values::from([(name, value.clone())]));
            code.map(|_| value.clone())
        }
    }
}

/// `level` with the values that it gives fitted to the game's variables, and without those that
/// fit none.
pub(crate) fn fit_level(rules: &Rules, level: &Level) -> Level {
    let catalog = rules.catalog();
    let values = level.values().iter().filter_map(|(name, value)| {
        let place = place_named(catalog, &catalog.level_variables, name)?;
        Some((name.clone(), fit_value(catalog, place, value)?))
    });
    let level = level.clone().with_values(values.collect());

    let misfits = (level.items()).filter(|(_, item)| fit_item(catalog, item).is_some());
    let cells = Vec::from_iter(misfits.map(|(cell, _)| cell));
    if cells.is_empty() {
        return level;
    }
    let mut draft = Draft::of(&Reader::for_game(rules), &level);
    let fitted = |item: &Item| fit_item(catalog, item).unwrap_or_else(|| item.clone());
    let refill = |cell| (cell, draft.cell(cell).iter().map(fitted).collect());
    let cells = Vec::from_iter(cells.into_iter().map(refill));
    draft.set(cells);
    // Loading says what else is wrong with it.
    draft.level().unwrap_or(level)
}

/// What to put in place of `item`, if its kind no longer takes its arguments.
fn fit_item(catalog: &Catalog, item: &Item) -> Option<Item> {
    let Item::Custom { name, args } = item else {
        return None;
    };
    let kind = catalog.kind(Kind::from_name(name))?;
    catalog.thing(Id::LEVEL, item, Pos::default()).err()?;

    let given = Arguments::of(args)?;
    let has_channel = (kind.tags).intersects(Tags::PLATE | Tags::DOOR);
    let channel = given.channel.as_deref().filter(|_| has_channel);
    Some(catalog.own_item(kind, channel, &fit_arguments(catalog, kind, &given)))
}

/// An argument without a name goes to the variable in its place if it fits
/// there, and else to the first free one that it fits.
fn fit_arguments(catalog: &Catalog, kind: &KindInfo, given: &Arguments) -> Values {
    let mut values = Values::new();
    for (number, &(name, text)) in given.values.iter().enumerate() {
        let places = match name {
            Some(name) => Vec::from_iter(place_named(catalog, &kind.variables, name)),
            None => {
                let by_place = kind.variables.get(number);
                by_place
                    .into_iter()
                    .chain(&kind.variables)
                    .copied()
                    .collect()
            }
        };
        let entry = places.into_iter().find_map(|place| {
            let name = catalog.variables[place].name();
            let value = fit_value(catalog, place, &text.into())?;
            (!values.contains_key(name)).then(|| (name.into(), value))
        });
        values.extend(entry);
    }
    values
}
