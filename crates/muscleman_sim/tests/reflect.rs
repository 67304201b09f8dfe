//! What an inspector sees with the `reflect` feature.

use bevy_ecs::prelude::*;
use bevy_reflect::GetPath;
use muscleman_sim::prelude::*;

#[test]
fn every_component_of_a_thing_is_found_through_the_type_registry() {
    let sim = SimScene::new().player((3, 4), Dir::Left).build().unwrap();
    let player = sim.world().entity(sim.board().entity(Id(1)).unwrap());
    let registry = sim.world().resource::<AppTypeRegistry>().read();
    let reflected = |name| {
        let registration = registry.get_with_short_type_path(name)?;
        registration.data::<ReflectComponent>()?.reflect(player)
    };

    let names = ["SimId", "Position", "OfKind", "Tagged", "Facing", "Holding"];
    assert_eq!(player.archetype().components().len(), names.len());
    assert_eq!(names.map(|name| reflected(name).is_some()), [true; 6]);
    assert_eq!(reflected("Position").unwrap().path::<i32>(".0.y"), Ok(&4));
}
