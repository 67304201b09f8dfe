//! Imports in the sim and the solver run one way.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// By module: the modules that it imports from.
type Graph = BTreeMap<String, BTreeSet<String>>;

/// The paths that a `use` tree such as `a::{b, c::d}` names.
fn paths(tree: &str) -> Vec<String> {
    let (mut paths, mut prefixes, mut path) = (Vec::new(), Vec::new(), String::new());
    for c in tree.chars().filter(|c| !c.is_whitespace()).chain([',']) {
        match c {
            '{' => prefixes.push(std::mem::take(&mut path)),
            ',' | '}' => {
                paths.extend((!path.is_empty()).then(|| prefixes.concat() + &path));
                path.clear();
                prefixes.pop_if(|_| c == '}');
            }
            _ => path.push(c),
        }
    }
    paths
}

fn read(source: &Path, module: &str, graph: &mut Graph) {
    let file = source.join(module.replace("::", "/") + ".rs");
    let text = fs::read_to_string(file).unwrap();
    let parent = module.rsplit_once("::").map_or("", |(parent, _)| parent);
    let mut imports = BTreeSet::new();
    for (start, base) in [("\nuse crate::", ""), ("\nuse super::", parent)] {
        for rest in text.split(start).skip(1) {
            for path in paths(rest.split(';').next().unwrap()) {
                let path = format!("{base}::{path}");
                let path = path.trim_start_matches("::");
                let is_module = |it: &&str| source.join(it.replace("::", "/") + ".rs").exists();
                let mut owners = [path]
                    .into_iter()
                    .chain(path.rsplit_once("::").map(|it| it.0));
                let owner = owners.find(is_module);
                imports.insert(
                    owner
                        .unwrap_or_else(|| panic!("{module} takes {path} from lib.rs"))
                        .to_owned(),
                );
            }
        }
    }
    if module != "lib" {
        graph.insert(module.to_owned(), imports);
    }
    for line in text.lines() {
        if let Some(child) = line
            .trim_start_matches("pub ")
            .strip_prefix("mod ")
            .and_then(|it| it.strip_suffix(';'))
        {
            read(
                source,
                format!("{module}::{child}").trim_start_matches("lib::"),
                graph,
            );
        }
    }
}

/// What is left when modules that import none of the rest are taken away, again and again.
fn circles(mut graph: Graph) -> Graph {
    loop {
        let left: BTreeSet<_> = graph.keys().cloned().collect();
        graph.retain(|module, imports| imports.iter().any(|it| it != module && left.contains(it)));
        if graph.len() == left.len() {
            return graph;
        }
    }
}

#[test]
fn neither_files_nor_folders_import_in_a_circle() {
    for name in ["sim", "solver"] {
        let source = format!(
            "{}/../crates/muscleman_{name}/src",
            env!("CARGO_MANIFEST_DIR")
        );
        let (mut files, mut folders) = (Graph::new(), Graph::new());
        read(Path::new(&source), "lib", &mut files);
        assert!(files.values().flatten().count() > files.len());
        let folder = |module: &String| module.split("::").next().unwrap().to_owned();
        for (module, imports) in &files {
            folders
                .entry(folder(module))
                .or_default()
                .extend(imports.iter().map(folder));
        }
        assert_eq!(
            [circles(files), circles(folders)],
            [Graph::new(), Graph::new()]
        );
    }
}
