//! Boards of named places joined by one-way edges.

use std::{fmt::Display, hash::Hash};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Layout, LayoutError, Path, Search};

/// A directed graph. Nodes are any values that display differently from each other: `&str`,
/// `Arc<str>`, integers, an enum.
///
/// Neighbours come in the order of their edges. The line between two nodes is the shortest route
/// and the distance is its number of edges, so each of those costs a search.
///
/// ```
/// use muscleman_movement::{GraphLayout, Layout};
///
/// let river = GraphLayout::new(["spring", "mill", "sea"], [("spring", "mill"), ("mill", "sea")])?;
/// assert!(river.line(&"spring", &"sea").eq(["mill", "sea"]));
/// assert_eq!(river.distance(&"sea", &"spring"), None);
/// # Ok::<(), muscleman_movement::LayoutError>(())
/// ```
#[derive(Clone, Debug)]
pub struct GraphLayout<N> {
    nodes: Vec<N>,
    indices: FxHashMap<N, usize>,
    /// For each node, where its edges lead.
    exits: Vec<Vec<usize>>,
}

impl<N: Clone + Eq + Hash + Display> GraphLayout<N> {
    /// A graph from its nodes and its `(from, to)` edges. A two-way road is two edges.
    ///
    /// # Errors
    ///
    /// If a node or an edge is repeated, or an edge names a node that is not among `nodes`.
    pub fn new(
        nodes: impl IntoIterator<Item = N>,
        edges: impl IntoIterator<Item = (N, N)>,
    ) -> Result<Self, LayoutError> {
        let nodes: Vec<N> = nodes.into_iter().collect();
        let mut indices = FxHashMap::default();
        for (index, node) in nodes.iter().enumerate() {
            if indices.insert(node.clone(), index).is_some() {
                return Err(LayoutError::RepeatedNode {
                    node: node.to_string(),
                });
            }
        }
        let mut exits = vec![Vec::new(); nodes.len()];
        let mut seen = FxHashSet::default();
        for (from, to) in edges {
            let index_of = |node: &N| {
                indices
                    .get(node)
                    .copied()
                    .ok_or_else(|| LayoutError::UndeclaredNode {
                        node: node.to_string(),
                        from: from.to_string(),
                        to: to.to_string(),
                    })
            };
            let (start, end) = (index_of(&from)?, index_of(&to)?);
            if !seen.insert((start, end)) {
                return Err(LayoutError::RepeatedEdge {
                    from: from.to_string(),
                    to: to.to_string(),
                });
            }
            exits[start].push(end);
        }
        Ok(Self {
            nodes,
            indices,
            exits,
        })
    }

    fn route(&self, from: &N, to: &N) -> Option<Path<N>> {
        Search::new(self, from.clone())
            .max_cells(usize::MAX)
            .path_to(to)
            .ok()
    }
}

impl<N> GraphLayout<N> {
    /// The nodes, as declared.
    pub fn nodes(&self) -> &[N] {
        &self.nodes
    }

    /// The `(from, to)` edges, node by node and then as listed.
    pub fn edges(&self) -> impl Iterator<Item = (&N, &N)> {
        let nodes = self.nodes.iter().zip(&self.exits);
        nodes.flat_map(move |(from, exits)| exits.iter().map(move |&to| (from, &self.nodes[to])))
    }
}

impl<N: PartialEq> PartialEq for GraphLayout<N> {
    fn eq(&self, other: &Self) -> bool {
        self.nodes == other.nodes && self.exits == other.exits
    }
}

impl<N: Eq> Eq for GraphLayout<N> {}

impl<N: Clone + Eq + Hash + Display> Layout for GraphLayout<N> {
    type Cell = N;

    fn contains(&self, node: &N) -> bool {
        self.indices.contains_key(node)
    }

    fn neighbors(&self, node: &N) -> impl Iterator<Item = N> {
        let exits = self
            .indices
            .get(node)
            .map_or(&[][..], |&index| &self.exits[index]);
        exits.iter().map(|&to| self.nodes[to].clone())
    }

    fn distance(&self, from: &N, to: &N) -> Option<u64> {
        self.route(from, to).map(|route| route.cost)
    }

    fn line(&self, from: &N, to: &N) -> impl Iterator<Item = N> {
        self.route(from, to)
            .into_iter()
            .flat_map(|route| route.cells)
    }

    fn key(&self, node: &N) -> String {
        node.to_string()
    }
}

#[cfg(feature = "serde")]
mod serde_impls {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use super::{Display, GraphLayout, Hash};

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "GraphLayout", deny_unknown_fields)]
    struct Lists<N> {
        nodes: Vec<N>,
        edges: Vec<(N, N)>,
    }

    impl<N: Serialize> Serialize for GraphLayout<N> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            Lists {
                nodes: self.nodes.iter().collect(),
                edges: self.edges().collect(),
            }
            .serialize(serializer)
        }
    }

    impl<'de, N: Clone + Eq + Hash + Display + Deserialize<'de>> Deserialize<'de> for GraphLayout<N> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Lists { nodes, edges } = Lists::deserialize(deserializer)?;
            Self::new(nodes, edges).map_err(D::Error::custom)
        }
    }
}
