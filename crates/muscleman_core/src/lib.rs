//! Grid, input, kind and event types of the Muscleman puzzle simulation.
